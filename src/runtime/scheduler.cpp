#include "runtime/scheduler.hpp"

#include <fmt/format.h>

#include <unordered_set>
#include <utility>
#include <variant>

#include "runtime/host_threads.hpp"

namespace gridsan {
namespace {

using Status = Event::Status;
using std::chrono::steady_clock;

std::uint64_t now() {
  return static_cast<std::uint64_t>(std::chrono::nanoseconds(steady_clock::now().time_since_epoch()).count());
}

/// One entry of a thread into the scheduler. Host code that is due to be called is put off until the
/// outermost entry has nothing else to do.
class Entry {
 public:
  Entry() {
    if (outermost == nullptr) outermost = this;
  }
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry() {
    if (outermost == this) outermost = nullptr;
  }

  static void defer(std::function<void()> call) { outermost->calls_.push_back(std::move(call)); }

  /// Makes one call that was put off, with `lock` released. False if there is none.
  static bool call_one(std::unique_lock<std::mutex>& lock) {
    if (outermost->calls_.empty()) return false;
    std::function<void()> call = std::move(outermost->calls_.front());
    outermost->calls_.pop_front();
    lock.unlock();
    std::exchange(call, nullptr)();
    lock.lock();
    return true;
  }

  void leave(std::unique_lock<std::mutex>& lock) const {
    while (outermost == this && call_one(lock)) {
    }
  }

 private:
  static inline thread_local Entry* outermost = nullptr;
  std::list<std::function<void()>> calls_;
};

void call_back(std::function<void(Status)> callback, Status status) {
  Entry::defer([callback = std::move(callback), status] { callback(status); });
}

const Clock& clock_through(Task& finished) {
  finished.clock.add(finished.stamp);
  return finished.clock;
}

}  // namespace

Scheduler::Scheduler(Runner runner, const ApiRules& api, FindingSink& sink, double timeout_seconds)
    : runner_(std::move(runner)), api_(api), sink_(sink), timeout_(timeout_seconds) {}

QueueState Scheduler::open_queue(QueueOrder order) {
  const Lock lock(mutex_);
  ++live_queues_;
  if (order == QueueOrder::out_of_order) ++live_out_of_order_queues_;
  may_be_unordered_ = true;  // Until `reconsider_order` finds otherwise.
  return {.number = ++queues_made_, .order = order};
}

void Scheduler::close_queue(const QueueState& queue) {
  const Lock lock(mutex_);
  --live_queues_;
  if (queue.order == QueueOrder::out_of_order) --live_out_of_order_queues_;
}

void Scheduler::submit(const std::shared_ptr<Task>& task, QueueState& queue, std::span<Task* const> after) {
  const Entry entry;
  Lock lock(mutex_);
  reconsider_order();
  keep(task);
  for (Task* other : after) depend(*task, *other, true);
  place_in_queue(task, queue);
  if (task->unmet == 0) ready_.push_back(task.get());
  run_ready(lock);
  entry.leave(lock);
}

void Scheduler::add_host_event(const std::shared_ptr<Task>& task) {
  const Lock lock(mutex_);
  task->is_host_event = true;
  ++unfinished_host_events_;
  keep(task);
}

void Scheduler::finish_host_event(Task& task, Status status) {
  const Entry entry;
  Lock lock(mutex_);
  if (task.status != Status::waiting || status == Status::waiting) return;
  task.times.started = now();
  --unfinished_host_events_;
  complete(task, status);
  run_ready(lock);
  entry.leave(lock);
}

Clock Scheduler::seen_by_host() {
  const Lock lock(mutex_);
  return timeline_.seen_by_host();
}

Status Scheduler::poll(Task& task) {
  const Lock lock(mutex_);
  return observe(task);
}

Status Scheduler::wait(Task& task, const LazyLocation& caller) {
  const Entry entry;
  Lock lock(mutex_);
  for (run_ready(lock); task.status == Status::waiting; run_ready(lock)) {
    if (Entry::call_one(lock)) continue;
    if (const Stall reason = stall(task, lock); reason != Stall::ended) {
      report_hang(task, reason, caller, lock);
      return Status::waiting;
    }
  }
  entry.leave(lock);
  return observe(task);
}

Event::Times Scheduler::times(const Task& task) {
  const Lock lock(mutex_);
  return task.times;
}

void Scheduler::on_finish(Task& task, std::function<void(Status)> callback) {
  const Entry entry;
  Lock lock(mutex_);
  if (task.status == Status::waiting)
    task.callbacks.push_back(std::move(callback));
  else
    call_back(std::move(callback), task.status);
  entry.leave(lock);
}

/// The commands of a queue that is gone can still race, until the host has seen them finish.
void Scheduler::reconsider_order() {
  const bool idle = unfinished_.size() == unfinished_host_events_ && timeline_.host_has_seen_all();
  if (idle && live_queues_ == 1 && live_out_of_order_queues_ == 0) may_be_unordered_ = false;
}

void Scheduler::keep(const std::shared_ptr<Task>& task) {
  task->times.submitted = now();
  task->keeper = unfinished_.insert(unfinished_.end(), task);
}

void Scheduler::depend(Task& task, Task& on, bool shares_failure) {
  if (on.status == Status::waiting) {
    on.dependents.push_back({&task, shares_failure});
    ++task.unmet;
  } else {
    inherit(task, on, shares_failure);
  }
}

void Scheduler::inherit(Task& task, Task& finished, bool shares_failure) {
  task.clock.join(clock_through(finished));
  if (timeline_.ends_lane(finished.stamp)) task.stamp = finished.stamp;
  if (shares_failure && finished.status == Status::failed) task.doomed = true;
}

void Scheduler::place_in_queue(const std::shared_ptr<Task>& task, QueueState& queue) {
  if (queue.gate) depend(*task, *queue.gate, false);
  if (queue.order == QueueOrder::in_order) {
    queue.gate = task;
    return;
  }
  for (; !queue.earlier.empty() && queue.earlier.front()->status != Status::waiting;
       queue.earlier.pop_front())
    queue.settled.join(clock_through(*queue.earlier.front()));
  if (const auto* marker = std::get_if<MarkerCommand>(&task->command)) {
    if (marker->waits_for_earlier) {
      task->clock.join(std::exchange(queue.settled, {}));
      for (const auto& earlier : std::exchange(queue.earlier, {})) depend(*task, *earlier, false);
    }
    if (marker->holds_later) queue.gate = task;
  }
  queue.earlier.push_back(task);
}

void Scheduler::run_ready(Lock& lock) {
  while (!running_ && !ready_.empty()) {
    Task& task = *ready_.front();
    ready_.pop_front();
    run(task, lock);
  }
}

Turn Scheduler::start(Task& task) {
  const bool host_has_seen_all = timeline_.host_has_seen_all();
  task.stamp = timeline_.next(task.stamp);
  task.times.started = now();
  return {.submission = task.submission,
          .marks = std::move(task.marks),
          .stamp = task.stamp,
          .before = task.clock,
          .seen_by_host = timeline_.seen_by_host(),
          .may_be_unordered = may_be_unordered_,
          .host_has_seen_all = host_has_seen_all};
}

void Scheduler::run(Task& task, Lock& lock) {
  Turn turn = start(task);
  Command command = std::move(task.command);
  auto* marker = std::get_if<MarkerCommand>(&command);
  // Marks that are held tell the pools of a command that has yet to run, so they go before it completes.
  if (task.doomed) {
    turn.marks = nullptr;
    complete(task, Status::failed);
  } else if (marker == nullptr) {
    running_ = true;
    lock.unlock();
    const bool succeeded = runner_(command, turn);
    turn.marks = nullptr;
    lock.lock();
    running_ = false;
    complete(task, succeeded ? Status::complete : Status::failed);
  } else if (marker->action) {
    timeline_.observe(task.clock);
    Entry::defer([this, &task, action = std::move(marker->action)] {
      action();
      Lock again(mutex_);
      complete(task, Status::complete);
      run_ready(again);
    });
  } else {
    complete(task, Status::complete);
  }
  // Letting go of what the command holds can run the program's own code.
  lock.unlock();
  command = MarkerCommand{};
  lock.lock();
}

void Scheduler::complete(Task& task, Status status) {
  const std::shared_ptr<Task> kept = std::move(*task.keeper);
  unfinished_.erase(task.keeper);
  task.status = status;
  task.times.ended = now();
  for (const auto& [dependent, shares_failure] : std::exchange(task.dependents, {})) {
    inherit(*dependent, task, shares_failure);
    if (--dependent->unmet == 0) ready_.push_back(dependent);
  }
  for (auto& callback : std::exchange(task.callbacks, {})) call_back(std::move(callback), status);
  ++completions_;
  stalled_threads_ = 0;
  progress_.notify_all();
}

Status Scheduler::observe(Task& task) {
  if (task.status != Status::waiting) timeline_.observe(clock_through(task));
  return task.status;
}

/// Sleeps until some task completes, or until it is clear that none will.
Scheduler::Stall Scheduler::stall(const Task& task, Lock& lock) {
  constexpr std::chrono::milliseconds patience{50};
  const auto progressed = [this, before = completions_] { return completions_ != before; };
  const auto since = steady_clock::now();
  ++stalled_threads_;
  while (!progress_.wait_for(lock, patience, progressed)) {
    if (running_) continue;
    const bool deadlocked = count_host_threads() == stalled_threads_;
    const Task* blocker = host_event_blocking(task);
    const bool overdue = timeout_.count() > 0 && steady_clock::now() - since > timeout_;
    if (deadlocked || (blocker != nullptr && (overdue || blocker->has_hung))) {
      --stalled_threads_;
      return deadlocked ? Stall::deadlock : Stall::time_limit;
    }
  }
  return Stall::ended;
}

Task* Scheduler::host_event_blocking(const Task& task) const {
  std::unordered_set<const Task*> visited;
  for (const auto& candidate : unfinished_) {
    if (!candidate->is_host_event) continue;
    for (std::vector<const Task*> open{candidate.get()}; !open.empty();) {
      const Task* reached = open.back();
      open.pop_back();
      if (reached == &task) return candidate.get();
      for (const Task::Dependent& dependent : reached->dependents)
        if (visited.insert(dependent.task).second) open.push_back(dependent.task);
    }
  }
  return nullptr;
}

void Scheduler::report_hang(const Task& task, Stall reason, const LazyLocation& caller, Lock& lock) {
  std::shared_ptr<const Submission> event;
  if (Task* blocker = host_event_blocking(task)) {
    blocker->has_hung = true;
    event = blocker->submission;
  }
  lock.unlock();

  Finding finding{
      .kind = Kind::hang, .location = caller ? caller() : std::nullopt, .label = "the host waits here"};
  if (event) {
    finding.message = fmt::format(
        "the host waits for what its own {} holds back, and only the host can end that", api_.host_event);
    finding.relate(event->caller, fmt::format("the {} was created here", api_.host_event));
    finding.help = api_.ends_host_event;
  } else {
    finding.message = "host code that a queue has called waits for a command that comes after it";
    finding.help = "wait outside the callback";
  }
  finding.notes.push_back(
      reason == Stall::deadlock
          ? "the process has no other thread that could end the wait, so on a device it never returns"
          : fmt::format("no other thread finished it within the time limit of {} s", timeout_.count()));
  sink_.report(std::move(finding));
}

}  // namespace gridsan
