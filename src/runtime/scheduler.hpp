// Decides when commands run, and works out what the program has ordered before each.
//
// There is no thread here: whichever caller finds a command ready runs it, one command at a time. Callbacks
// run on the thread that finished their event, from its outermost call, so chains of them do not recurse.
//
// The host is one timeline: what any of its threads has seen finish, by a wait, a poll or a marker's action,
// is ordered before every command that starts later. How host threads order each other is not visible here,
// so this can miss a race between two of them, but never invents one.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "findings/finding.hpp"
#include "runtime/clock.hpp"
#include "runtime/commands.hpp"
#include "runtime/queue.hpp"
#include "runtime/turn.hpp"

namespace gridsan {

class Pools;

/// A command or a host event, as a node in the graph of dependencies. The scheduler's lock guards it.
struct Task {
  struct Dependent {
    Task* task;  ///< It is unfinished, so the scheduler keeps it alive.
    bool shares_failure;
  };

  virtual ~Task() = default;

  std::shared_ptr<const Submission> submission;
  Command command;                         ///< Until it starts.
  std::shared_ptr<const PoolMarks> marks;  ///< The same; null for a marker.
  bool is_host_event = false;
  bool has_hung = false;  ///< A wait for this host event has been given up.

  std::size_t unmet = 0;  ///< Dependencies that have not finished.
  bool doomed = false;    ///< One of them has failed.
  std::vector<Dependent> dependents;
  std::list<std::shared_ptr<Task>>::iterator keeper;

  Clock clock;         ///< What is ordered before it. It is added itself when first needed.
  CommandStamp stamp;  ///< Until it starts, that of a predecessor.

  Event::Status status = Event::Status::waiting;
  Event::Times times;
  std::vector<std::function<void(Event::Status)>> callbacks;
};

/// What a queue's next command has to follow. The scheduler's lock guards it.
struct QueueState {
  std::uint32_t number = 0;
  QueueOrder order = QueueOrder::in_order;
  std::shared_ptr<Task> gate;  ///< The last command that holds back all later ones.
  /// Out of order, every command is in `earlier`, or before one that is, or in `settled`.
  std::deque<std::shared_ptr<Task>> earlier;
  Clock settled;
};

/// Thread-safe. It must outlive its queues and events.
class Scheduler {
 public:
  /// Runs anything but a marker, with no lock held. False if it failed. Must not throw.
  using Runner = std::function<bool(Command&, const Turn&)>;

  /// A wait is a `hang` once nothing has happened for `timeout_seconds`, unless that is 0.
  Scheduler(Runner runner, const ApiRules& api, FindingSink& sink, double timeout_seconds);

  QueueState open_queue(QueueOrder order);
  void close_queue(const QueueState& queue);

  /// `task` has its command and its submission.
  void submit(const std::shared_ptr<Task>& task, QueueState& queue, std::span<Task* const> after);
  void add_host_event(const std::shared_ptr<Task>& task);
  void finish_host_event(Task& task, Event::Status status);

  Clock seen_by_host();

  // As in Event.
  Event::Status poll(Task& task);
  Event::Status wait(Task& task, const LazyLocation& caller);
  Event::Times times(const Task& task);
  void on_finish(Task& task, std::function<void(Event::Status)> callback);

 private:
  using Lock = std::unique_lock<std::mutex>;
  enum class Stall : std::uint8_t { ended, deadlock, time_limit };

  void reconsider_order();
  void keep(const std::shared_ptr<Task>& task);
  void depend(Task& task, Task& on, bool shares_failure);
  void inherit(Task& task, Task& finished, bool shares_failure);
  void place_in_queue(const std::shared_ptr<Task>& task, QueueState& queue);

  void run_ready(Lock& lock);
  Turn start(Task& task);
  void run(Task& task, Lock& lock);
  void complete(Task& task, Event::Status status);
  Event::Status observe(Task& task);

  Stall stall(const Task& task, Lock& lock);
  [[nodiscard]] Task* host_event_blocking(const Task& task) const;
  void report_hang(const Task& task, Stall reason, const LazyLocation& caller, Lock& lock);

  Runner runner_;
  ApiRules api_;
  FindingSink& sink_;
  std::chrono::duration<double> timeout_;

  std::mutex mutex_;
  std::condition_variable progress_;
  std::list<std::shared_ptr<Task>> unfinished_;
  std::size_t unfinished_host_events_ = 0;
  std::deque<Task*> ready_;
  bool running_ = false;
  std::uint64_t completions_ = 0;
  std::size_t stalled_threads_ = 0;  ///< Those that have found nothing to do since the last completion.

  Timeline timeline_;
  std::uint32_t queues_made_ = 0;
  std::size_t live_queues_ = 0;
  std::size_t live_out_of_order_queues_ = 0;
  bool may_be_unordered_ = false;
};

/// A queue, and an event that the host finishes, on `scheduler`.
std::shared_ptr<Queue> make_queue(Scheduler& scheduler, Pools& pools, QueueOrder order);
std::shared_ptr<HostEvent> make_host_event(Scheduler& scheduler, LazyLocation caller);

}  // namespace gridsan
