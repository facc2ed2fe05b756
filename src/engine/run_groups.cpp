#include "engine/run_groups.hpp"

#include <algorithm>
#include <cfenv>
#include <condition_variable>
#include <list>
#include <utility>

#include "engine/describe_progress.hpp"
#include "engine/group_scheduler.hpp"
#include "engine/host_room.hpp"
#include "engine/thread_pool.hpp"

namespace gridsan {
namespace {

using namespace std::chrono_literals;

/// Waking a helper costs more than a launch that is shorter than this.
constexpr auto worth_helping = 200us;
/// A batch is long enough that two workers seldom want one chunk, and short enough that they end together.
constexpr std::uint64_t threads_in_a_batch = 32768;
constexpr std::uint64_t least_batches_each = 16;
constexpr std::uint32_t most_batches_in_a_lease = 64;
/// About what an access to a contended chunk takes, and how long workers try before they give up on sharing.
constexpr auto contended_access = 350ns;
constexpr auto trial_of_sharing = 10ms;
/// More workers than this are quicker than one even with their locks.
constexpr std::uint32_t most_that_one_can_beat = 4;

/// Kernels round to nearest and keep denormals, whatever the host program has set.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    std::fegetenv(&host_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint() { std::fesetenv(&host_); }

 private:
  std::fenv_t host_{};
};

struct Slot {
  Slot(Launch& launch, Worker& worker) : group(launch, worker), scheduler(group) {}

  void start(std::uint64_t index) {
    group.start(index);
    scheduler.start();
    stuck_at = 0;
  }

  Group group;
  GroupScheduler scheduler;
  std::uint64_t stuck_at = 0;  ///< The version of the world in which it was last seen to be stuck.
};

void heartbeat(const Launch& launch, const Worker& worker) {
  require_room_to_go_on();
  if (worker.index == 0 && launch.on_heartbeat) launch.on_heartbeat(std::chrono::steady_clock::now());
}

/// For a kernel in which no group can wait for another.
class Batches {
 public:
  explicit Batches(Launch& launch)
      : launch_(launch),
        groups_(volume(launch.geometry().groups())),
        batch_(std::clamp<std::uint64_t>(groups_ / (least_batches_each * launch.plan().workers), 1,
                                         threads_in_a_batch / volume(launch.geometry().group_size))),
        leaves_it_to_one_(launch.plan().workers == 1) {}

  void work(Worker& worker) {
    Slot slot(launch_, worker);
    const Launch::TimePoint start = std::chrono::steady_clock::now();
    ++working_;
    for (std::uint32_t batches = 1; worker.index == 0 || !leaves_it_to_one_;) {
      worker.is_alone = leaves_it_to_one_ && worker.index == 0 && working_ == 1;
      if (!run_leased(slot, worker, batches)) break;
      const bool has_packed = end_lease(worker);
      // A worker that is alone ends a lease only to pack, so it does that less often while it gains little.
      batches = worker.is_alone && !has_packed ? std::min(2 * batches, most_batches_in_a_lease) : 1;
      if (!leaves_it_to_one_ && one_would_be_quicker(worker, start)) leaves_it_to_one_ = true;
    }
    --working_;
  }

 private:
  /// As where all threads scatter over one buffer: a worker that is alone needs no locks.
  [[nodiscard]] bool one_would_be_quicker(const Worker& worker, Launch::TimePoint start) const {
    if (worker.contended_accesses == 0 || launch_.plan().workers > most_that_one_can_beat) return false;
    const auto spent = std::chrono::steady_clock::now() - start;
    const auto on_locks = static_cast<std::int64_t>(worker.contended_accesses) * contended_access;
    return spent > trial_of_sharing && (spent - on_locks) * launch_.plan().workers < spent;
  }

  /// Returns false once there is no more to run.
  bool run_leased(Slot& slot, Worker& worker, std::uint32_t batches) {
    launch_.renew_lease(worker);
    while (batches-- > 0) {
      const std::uint64_t first = next_.fetch_add(batch_);
      if (first >= groups_) return false;
      for (std::uint64_t index = first; index - first < std::min(batch_, groups_ - first); ++index) {
        if (launch_.is_abandoned()) return false;
        slot.start(index);
        slot.scheduler.run();
      }
      heartbeat(launch_, worker);
    }
    return true;
  }

  Launch& launch_;
  std::uint64_t groups_;
  std::uint64_t batch_;
  std::atomic<std::uint64_t> next_ = 0;
  /// All workers but the first are to stop. One that starts late counts itself before it looks at this.
  std::atomic<bool> leaves_it_to_one_;
  std::atomic<std::uint32_t> working_ = 0;
};

/// For a kernel with loops that wait. A group stays with the worker that starts it.
class Residents {
 public:
  explicit Residents(Launch& launch)
      : launch_(launch), groups_(volume(launch.geometry().groups())), room_(launch.resident_groups()) {}

  void work(Worker& worker) {
    std::list<Slot> parked;
    std::list<Slot> spare;
    const auto resume = [&](std::list<Slot>::iterator slot) {
      const bool is_done = run(*slot, worker);
      if (is_done) spare.splice(spare.begin(), parked, slot);
      return is_done;
    };
    while (!launch_.is_abandoned()) {
      heartbeat(launch_, worker);
      const std::uint64_t version = version_;
      if (!parked.empty() && resume(parked.begin())) continue;
      if (const std::optional<std::uint64_t> index = admit()) {
        if (spare.empty()) spare.emplace_front(launch_, worker);
        parked.splice(parked.end(), spare, spare.begin());
        parked.back().start(*index);
        resume(std::prev(parked.end()));
        continue;
      }
      if (parked.empty() && started_ == groups_) return;
      for (auto slot = parked.begin(); slot != parked.end();) resume(slot++);
      wait_for_change(worker, version);
    }
    if (is_deadlocked_)
      for (Slot& slot : parked) report_deadlock(slot.group, {room_, groups_ - started_});
  }

 private:
  std::optional<std::uint64_t> admit() {
    const std::scoped_lock lock(mutex_);
    if (resident_ == room_ || started_ == groups_) return std::nullopt;
    ++resident_;
    return started_++;
  }

  /// Returns whether the group is done.
  bool run(Slot& slot, Worker& worker) {
    const std::uint64_t version = version_;
    if (slot.stuck_at == version || launch_.is_abandoned()) return false;
    launch_.renew_lease(worker);
    const GroupScheduler::Outcome outcome = slot.scheduler.run();
    end_lease(worker);

    const std::scoped_lock lock(mutex_);
    if (outcome == GroupScheduler::Outcome::stuck) {
      if (version != version_) return false;
      slot.stuck_at = version;
      ++stuck_;
      return false;
    }
    ++version_;
    stuck_ = 0;
    changed_.notify_all();
    if (outcome == GroupScheduler::Outcome::done) --resident_;
    return outcome == GroupScheduler::Outcome::done;
  }

  void wait_for_change(const Worker& worker, std::uint64_t version) {
    std::unique_lock lock(mutex_);
    if (version != version_ || launch_.is_abandoned()) return;
    if (stuck_ == resident_ && resident_ != 0 && (resident_ == room_ || started_ == groups_)) {
      is_deadlocked_ = true;
      launch_.abandon();
      changed_.notify_all();
      return;
    }
    // With a limit, since a worker that ends the launch does not say so here.
    changed_.wait_for(lock, worker.index == 0 ? 1ms : 10ms);
  }

  Launch& launch_;
  std::uint64_t groups_;
  std::uint32_t room_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// Grows each time a group has done anything that another could see.
  std::atomic<std::uint64_t> version_ = 1;
  std::atomic<std::uint64_t> started_ = 0;
  std::uint32_t resident_ = 0;
  std::uint32_t stuck_ = 0;  ///< In this version.
  std::atomic<bool> is_deadlocked_ = false;
};

template <class Work>
void work_safely(Launch& launch, std::uint32_t index, const Work& work) noexcept {
  Worker& worker = launch.worker(index);
  const DefaultFloatingPoint environment;
  try {
    work(worker);
  } catch (const std::exception&) {
    launch.give_up(worker);
  }
  worker.lease.store(0, std::memory_order_release);
}

template <class Policy>
void run_with(Launch& launch, ThreadPool& pool) {
  Policy policy(launch);
  const auto job = [&](std::uint32_t index) {
    work_safely(launch, index, [&](Worker& worker) { policy.work(worker); });
  };
  bool has_helpers = false;
  if (launch.plan().workers > 1) {
    launch.on_heartbeat = [&, start = std::chrono::steady_clock::now()](Launch::TimePoint now) {
      if (now - start > worth_helping && !std::exchange(has_helpers, true))
        pool.start(launch.plan().workers - 1, job);
    };
  }
  job(0);
  if (has_helpers) pool.finish();
  launch.on_heartbeat = nullptr;
}

}  // namespace

void run_groups(Launch& launch, ThreadPool& pool) {
  if (launch.kernel().info.has_wait_loops)
    run_with<Residents>(launch, pool);
  else
    run_with<Batches>(launch, pool);
}

void run_one_group(Launch& launch, std::uint64_t index) {
  work_safely(launch, 0, [&](Worker& worker) {
    Slot slot(launch, worker);
    launch.renew_lease(worker);
    slot.start(index);
    slot.scheduler.run();
  });
}

}  // namespace gridsan
