#include "api/metal/execution.hpp"

#include <algorithm>
#include <utility>

#include "api/common/unawaited_results.hpp"
#include "api/metal/call.hpp"
#include "api/metal/short_launches.hpp"
#include "runtime/device.hpp"
#include "runtime/transfers.hpp"

namespace gridsan::metal {

struct Line {
  std::shared_ptr<Queue> queue = simulator().create_queue(QueueOrder::in_order);
  std::deque<std::shared_ptr<Batch>> batches;
  std::uint64_t places = 0;
};

namespace {

using Events = std::vector<std::shared_ptr<Event>>;

/// A wait for an older value is ordered after the oldest of these, which can hide a race but not invent one.
constexpr std::size_t remembered_signals = 1024;

constexpr WaitRules wait_rules{
    .device = simulator,
    .severity = Severity::error,
    .awaited = "its command buffer",
    .submitted = "encoded",
    .note = "`commit` only hands the work to the GPU, which may not even have started when the call returns",
    .help =
        "call `waitUntilCompleted` first, or use the results in a handler given to `addCompletedHandler:`"};

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::shared_ptr<Event> mark(Queue& queue, const Events& after = {}) {
  return queue.submit(MarkerCommand{}, after, {}, {});
}

class Gpu {
 public:
  std::mutex mutex;
  std::condition_variable changes;
  ShortLaunches short_launches;

  void enqueue(const std::shared_ptr<Batch>& batch) {
    if (batch->place != 0) return;
    batch->place = ++batch->line->places;
    if (batch->line->batches.empty()) busy_lines_.push_back(batch->line);
    batch->line->batches.push_back(batch);
  }

  /// Runs all that can run, and then, with the lock released, the callbacks that have come due.
  void advance(std::unique_lock<std::mutex>& lock) {
    while (std::ranges::count_if(busy_lines_, [this](const auto& line) { return advance(*line); }) != 0) {
    }
    std::erase_if(busy_lines_, [](const auto& line) { return line->batches.empty(); });
    if (std::exchange(has_new_results_, false)) results_.trap();
    changes.notify_all();
    const auto due = std::exchange(due_, {});
    lock.unlock();
    for (const auto& callback : due) callback();
  }

  void signal(EventCounter& event, std::uint64_t value, const std::shared_ptr<Event>& cause) {
    event.signals.erase(event.signals.lower_bound(value + 1), event.signals.end());
    event.signals.try_emplace(value, cause);
    if (event.signals.size() > remembered_signals) event.signals.erase(event.signals.begin());
    event.value = value;
    call_listeners(event);
  }

  void call_listeners(EventCounter& event) {
    while (!event.listeners.empty() && event.listeners.begin()->first <= event.value) {
      due_.emplace_back(
          [listener = std::move(event.listeners.begin()->second), value = event.value] { listener(value); });
      event.listeners.erase(event.listeners.begin());
    }
  }

  void observe(const Batch& batch) {
    batch.end->poll();
    if (batch.line.get() != latest_line_ || batch.place >= latest_place_) results_.clear();
  }

  void observe(const EventCounter& event) {
    for (const auto& [value, cause] : event.signals)
      if (cause) cause->poll();
    results_.clear();
  }

  void copy_now(const CopyCommand& copy) {
    results_.check(copy.from.memory ? copy.from : copy.to, copy.extent);
    // A texture that lies in a buffer shares its pages, and with them its traps.
    if ((copy.from.memory ? copy.from : copy.to).memory->storage->is_hosts()) results_.clear();
    if (std::optional<Finding> finding = transfer(copy).finding) simulator().report(std::move(*finding));
  }

  void forget_results() { results_.clear(); }

 private:
  /// True if it got any further.
  bool advance(Line& line) {
    if (line.batches.empty() || !line.batches.front()->is_committed) return false;
    Batch& batch = *line.batches.front();
    const auto is_blocked = [&] {
      const auto* const step = std::get_if<EventStep>(&batch.steps.front());
      return step != nullptr && step->waits && step->event->value < step->value;
    };
    if (!batch.steps.empty() && is_blocked()) return false;

    results_.clear();
    has_new_results_ = true;
    latest_line_ = &line;
    latest_place_ = batch.place;
    if (batch.start_seconds == 0) batch.start_seconds = now();
    while (!batch.steps.empty() && !is_blocked()) take_step(batch);
    if (!batch.steps.empty()) return true;

    batch.end = mark(*line.queue);
    batch.end_seconds = now();
    due_.push_back(std::exchange(batch.on_finish, nullptr));
    line.batches.pop_front();
    return true;
  }

  void take_step(Batch& batch) {
    Queue& queue = *batch.line->queue;
    if (const auto* step = std::get_if<EventStep>(&batch.steps.front())) {
      EventCounter& event = *step->event;
      if (!step->waits && step->value > event.value) signal(event, step->value, mark(queue));
      if (const auto cause = event.signals.lower_bound(step->value);
          step->waits && cause != event.signals.end() && cause->second)
        mark(queue, {cause->second});
      return batch.steps.pop_front();
    }
    const auto last = std::find_if(batch.steps.begin() + 1, batch.steps.end(), [](const auto& step) {
      return !std::holds_alternative<Work>(step) || !std::get<Work>(step).is_beside_previous;
    });
    if (last == batch.steps.begin() + 1) {
      run(std::get<Work>(batch.steps.front()), batch, queue, {});
    } else {
      const auto side = simulator().create_queue(QueueOrder::out_of_order);
      const Events start{mark(queue)};
      for (auto step = batch.steps.begin(); step != last; ++step)
        run(std::get<Work>(*step), batch, *side, start);
      mark(queue, {side->submit(MarkerCommand{.waits_for_earlier = true}, start, {}, {})});
    }
    batch.steps.erase(batch.steps.begin(), last);
  }

  void run(Work& work, Batch& batch, Queue& queue, const Events& after) {
    guarded_call(
        work.name,
        [&] {
          Command command = work.make();
          std::visit([&](auto& each) { this->watch(each, work, batch); }, command);
          queue.submit(std::move(command), after, work.name, work.caller, std::move(work.pool_marks));
        },
        work.caller);
  }

  void watch(LaunchCommand& launch, const Work& work, Batch& batch) {
    const std::string writer =
        fmt::format("kernel `{}`", launch.program->module().kernels[launch.kernel].name);
    launch.on_footprint = [this, writer, caller = work.caller](const Footprint& used) {
      results_.add(used, writer, caller);
      if (used.writes) short_launches.note_launch(used.storage);
    };
    launch.on_fault = [&batch](Kind fault) { batch.fault = batch.fault.value_or(fault); };
  }

  template <class Other>
  void watch(const Other& command, const Work& work, Batch&) {
    if constexpr (requires { command.to; }) {
      results_.add(command.to, command.extent, "a blit", work.caller);
      short_launches.forget(command.to.memory->storage);
    }
  }

  std::vector<std::shared_ptr<Line>> busy_lines_;
  std::vector<std::function<void()>> due_;
  UnawaitedResults results_{wait_rules};  ///< Of the latest command buffer.
  bool has_new_results_ = false;
  /// Whose results they are.
  const Line* latest_line_ = nullptr;
  std::uint64_t latest_place_ = 0;
};

Gpu& gpu() { return global<Gpu>(); }

}  // namespace

std::shared_ptr<Line> make_line() { return std::make_shared<Line>(); }

void enqueue(const std::shared_ptr<Batch>& batch) {
  const std::scoped_lock lock(gpu().mutex);
  gpu().enqueue(batch);
}

void commit(const std::shared_ptr<Batch>& batch) {
  std::unique_lock lock(gpu().mutex);
  gpu().enqueue(batch);
  batch->is_committed = true;
  gpu().advance(lock);
}

bool has_finished(const Batch& batch) {
  const std::scoped_lock lock(gpu().mutex);
  if (batch.end) gpu().observe(batch);
  return batch.end != nullptr;
}

bool wait_until_finished(const Batch& batch) {
  std::unique_lock lock(gpu().mutex);
  Wait wait{.is_over = [&] { return batch.end != nullptr; },
            .waits_for = "a command buffer that has not been committed",
            .help = "call `commit` first"};
  if (batch.is_committed) {
    wait.waits_for = "a command buffer that is held up";
    wait.help =
        "signal each event that its queue waits for, and commit each buffer that was enqueued before it";
  }
  if (!wait_for(wait, gpu().changes, lock)) return false;
  gpu().observe(batch);
  return true;
}

std::uint64_t value_of(EventCounter& event) {
  const std::scoped_lock lock(gpu().mutex);
  gpu().observe(event);
  return event.value;
}

void set_value(EventCounter& event, std::uint64_t value) {
  std::unique_lock lock(gpu().mutex);
  gpu().signal(event, value, nullptr);
  gpu().advance(lock);
}

bool wait_for_value(EventCounter& event, std::uint64_t value, const Deadline& deadline) {
  std::unique_lock lock(gpu().mutex);
  const bool is_reached = wait_for({.is_over = [&] { return event.value >= value; },
                                    .deadline = deadline,
                                    .waits_for = "an event",
                                    .help = "commit the command buffer that signals it first"},
                                   gpu().changes, lock);
  if (is_reached) gpu().observe(event);
  return is_reached;
}

void listen(EventCounter& event, std::uint64_t value, std::function<void(std::uint64_t)> listener) {
  std::unique_lock lock(gpu().mutex);
  event.listeners.emplace(value, std::move(listener));
  gpu().call_listeners(event);
  gpu().advance(lock);
}

void copy_now(const CopyCommand& copy) {
  const std::scoped_lock lock(gpu().mutex);
  gpu().copy_now(copy);
}

void check_coverage(const MemoryObject& buffer) {
  // The host does not wait here for another thread's launch.
  const std::unique_lock lock(gpu().mutex, std::try_to_lock);
  if (lock) gpu().short_launches.report(buffer.storage);
}

void forget_results() {
  const std::scoped_lock lock(gpu().mutex);
  gpu().forget_results();
}

}  // namespace gridsan::metal
