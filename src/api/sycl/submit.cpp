#include "api/sycl/submit.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <thread>

#include "api/sycl/host_watch.hpp"

namespace sycl::detail {
namespace {

using gridsan::Event;

std::atomic<unsigned> running_tasks = 0;

void await_tasks() {
  for (unsigned count = running_tasks; count != 0; count = running_tasks) running_tasks.wait(count);
}

/// As in any implementation it has a thread of its own, so it may wait for what the program does later.
void start_task(std::function<void()> body) {
  [[maybe_unused]] static const int is_registered = std::atexit(await_tasks);
  ++running_tasks;
  std::thread([body = std::move(body)]() mutable {
    std::exchange(body, nullptr)();
    --running_tasks;
    running_tasks.notify_all();
  }).detach();
}

/// Carries out `no_init`, unless another accessor of the group needs the contents or a command may be at
/// them.
void discard_contents(const GroupRecord& group) {
  if (std::ranges::any_of(group.after, [](const auto& event) { return event->times().ended == 0; })) return;
  for (const Box& box : group.discarded) {
    const auto record = storage_at(box.start);
    if (!record || box.bytes() == 0 || box.bytes() != box.row_bytes) continue;
    const gridsan::MemoryObject& memory = *record->memory;
    const auto shares_it = [&](const Requirement& each) {
      return each.storage->memory->storage == memory.storage;
    };
    if (std::ranges::count_if(group.requirements, shares_it) == 1)
      memory.storage->mark_unwritten(memory.offset + address_of(box.start) - memory.address, box.bytes());
  }
}

std::optional<std::pair<gridsan::Place, gridsan::Dim3>> written_by(const gridsan::Command& command) {
  if (const auto* const copy = std::get_if<gridsan::CopyCommand>(&command)) return {{copy->to, copy->extent}};
  if (const auto* const fill = std::get_if<gridsan::FillCommand>(&command)) return {{fill->to, fill->extent}};
  return std::nullopt;
}

class Submission {
 public:
  Submission(GroupRecord& group, const QueueRecord& queue)
      : group_(group), queue_(queue), events_{.errors = queue.errors, .is_profiled = queue.is_profiled} {}

  EventRecord run() && {
    for (Step& step : group_.steps)
      if (auto* const launch = std::get_if<Launch>(&step))
        step = gridsan::Command(complete(std::move(*launch), group_));
    const auto order = lock_order();
    for (const auto& [storage, writes] : group_.requirements)
      storage->prepare_use(writes, false, group_.after);
    discard_contents(group_);
    for (Step& step : group_.steps) {
      if (auto* const task = std::get_if<HostTask>(&step))
        add_task(std::move(task->run));
      else
        add(std::move(std::get<gridsan::Command>(step)));
    }
    if (!events_.last) add(gridsan::MarkerCommand{});
    for (const auto& [storage, writes] : group_.requirements) {
      storage->note_use(writes, false, events_.last);
      group_.kept.push_back(storage->memory);
      if (const StorageRecord& all = storage->whole();
          writes && all.writes_back && all.host_data != nullptr && all.host_data == all.final_address)
        watch_host_data(all.host_data, all.memory, {.call = group_.call, .caller = group_.caller});
    }
    events_.last->on_finish([kept = std::move(group_.kept)](Event::Status) {});
    return std::move(events_);
  }

 private:
  void add(gridsan::Command command) {
    const std::optional written = written_by(command);
    events_.last = queue_.commands->submit(std::move(command), group_.after,
                                           group_.call != nullptr ? group_.call : "submit", group_.caller);
    if (!events_.first) events_.first = events_.last;
    group_.after = {events_.last};
    // If it is held back, a host task before it may still use that memory.
    if (written && events_.last->times().ended != 0)
      watch_transfer(written->first, written->second, {.call = group_.call, .caller = group_.caller});
  }

  void add_task(std::function<void()> task) {
    add(gridsan::MarkerCommand{});
    for (const auto& [storage, writes] : group_.requirements)
      add(gridsan::HostAccessCommand{.place = {.memory = storage->memory},
                                     .extent = {storage->memory->size, 1, 1},
                                     .reads = !writes,
                                     .writes = writes});
    const std::shared_ptr reached = events_.last;
    const std::shared_ptr done = simulator().create_host_event(group_.caller);
    group_.after.push_back(done);
    add(gridsan::MarkerCommand{});
    auto body = [reached, done, task = std::move(task), errors = queue_.errors] {
      reached->poll();  // The task may tell the program how far the queue has got.
      note_host_wait();
      try {
        task();
      } catch (...) {
        errors->add(std::current_exception());
      }
      done->finish(Event::Status::complete);
    };
    reached->on_finish([body = std::move(body)](Event::Status) mutable { start_task(std::move(body)); });
  }

  GroupRecord& group_;
  const QueueRecord& queue_;
  EventRecord events_;
};

}  // namespace

EventRecord submit(GroupRecord& group, const QueueRecord& queue) {
  EventRecord events;
  api_call(
      group.call != nullptr ? group.call : "submit", [&] { events = Submission(group, queue).run(); },
      group.caller);
  return events;
}

}  // namespace sycl::detail
