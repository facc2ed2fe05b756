// The public faces of the scheduler's tasks and queues.
#include "runtime/queue.hpp"

#include <utility>
#include <vector>

#include "runtime/pools.hpp"
#include "runtime/scheduler.hpp"

namespace gridsan {
namespace {

template <typename Interface>
class TaskEvent : public Interface, public Task {
 public:
  TaskEvent(Scheduler& scheduler, Submission how) : scheduler_(scheduler) {
    submission = std::make_shared<const Submission>(std::move(how));
  }

  Event::Status poll() override { return scheduler_.poll(*this); }
  Event::Status wait(const LazyLocation& caller) override { return scheduler_.wait(*this, caller); }
  [[nodiscard]] Event::Times times() const override { return scheduler_.times(*this); }
  void on_finish(std::function<void(Event::Status)> callback) override {
    scheduler_.on_finish(*this, std::move(callback));
  }

 protected:
  [[nodiscard]] Scheduler& scheduler() const { return scheduler_; }

 private:
  Scheduler& scheduler_;
};

class ScheduledHostEvent final : public TaskEvent<HostEvent> {
 public:
  using TaskEvent::TaskEvent;

  void finish(Status outcome) override { scheduler().finish_host_event(*this, outcome); }
};

class ScheduledQueue final : public Queue {
 public:
  ScheduledQueue(Scheduler& scheduler, Pools& pools, QueueOrder order)
      : scheduler_(scheduler), pools_(pools), state_(scheduler.open_queue(order)) {}
  ScheduledQueue(const ScheduledQueue&) = delete;
  ScheduledQueue& operator=(const ScheduledQueue&) = delete;
  ~ScheduledQueue() override { scheduler_.close_queue(state_); }

  std::shared_ptr<Event> submit(Command command, std::span<const std::shared_ptr<Event>> after,
                                std::string_view name, LazyLocation caller,
                                std::shared_ptr<const PoolMarks> marks) override {
    std::vector<Task*> tasks;
    tasks.reserve(after.size());
    for (const auto& event : after) tasks.push_back(&dynamic_cast<Task&>(*event));
    auto event =
        std::make_shared<TaskEvent<Event>>(scheduler_, Submission{name, std::move(caller), state_.number});
    if (!std::holds_alternative<MarkerCommand>(command))
      event->marks = marks ? std::move(marks) : pools_.marks();
    event->command = std::move(command);
    scheduler_.submit(event, state_, tasks);
    return event;
  }

  void finish(const LazyLocation& caller) override {
    submit(MarkerCommand{.waits_for_earlier = true}, {}, {}, {}, nullptr)->wait(caller);
  }

 private:
  Scheduler& scheduler_;
  Pools& pools_;
  QueueState state_;
};

}  // namespace

std::shared_ptr<Queue> make_queue(Scheduler& scheduler, Pools& pools, QueueOrder order) {
  return std::make_shared<ScheduledQueue>(scheduler, pools, order);
}

std::shared_ptr<HostEvent> make_host_event(Scheduler& scheduler, LazyLocation caller) {
  auto event = std::make_shared<ScheduledHostEvent>(scheduler, Submission{.caller = std::move(caller)});
  scheduler.add_host_event(event);
  return event;
}

}  // namespace gridsan
