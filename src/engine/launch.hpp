// What the workers of one launch share.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/chunk_guard.hpp"
#include "engine/engine.hpp"
#include "engine/global_objects.hpp"
#include "engine/heap.hpp"
#include "engine/launch_request.hpp"
#include "engine/ordering.hpp"
#include "engine/worker.hpp"

namespace gridsan {

struct Rehearsal;

/// What goes on from one launch of an engine to the next.
struct LaunchCounters {
  std::atomic<Tick> next_tick = 1;
  std::atomic<std::uint64_t> next_lease = 1;
  std::uint64_t stamp_era = 0;
};

class Launch {
 public:
  using TimePoint = std::chrono::steady_clock::time_point;

  struct Plan {
    Engine& engine;
    LaunchCounters& counters;
    Heap& heap;
    const LaunchRequest& request;
    const CompiledKernel& kernel;
    const ResolvedObjects& objects;
    Geometry geometry;
    std::uint32_t workers = 1;
    /// If set, the launch changes no global memory, prints nothing and reports nothing.
    Rehearsal* rehearsal = nullptr;
  };

  /// Throws std::bad_alloc.
  explicit Launch(const Plan& plan);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Engine& engine() const { return plan_.engine; }
  [[nodiscard]] const LaunchRequest& request() const { return plan_.request; }
  [[nodiscard]] const CompiledKernel& kernel() const { return plan_.kernel; }
  [[nodiscard]] const Site& site(SiteId id) const { return plan_.kernel.info.sites[id]; }
  [[nodiscard]] const Geometry& geometry() const { return plan_.geometry; }
  [[nodiscard]] Rehearsal* rehearsal() const { return plan_.rehearsal; }
  [[nodiscard]] bool checks(Kind kind) const { return engine().options().checks.has(kind); }
  /// With the addresses of the shared arrays filled in.
  [[nodiscard]] std::span<const std::byte> arguments() const { return arguments_; }
  /// Of a shared array.
  [[nodiscard]] std::uint64_t size_of(const ObjectInfo& info) const;
  [[nodiscard]] std::uint32_t resident_groups() const;

  [[nodiscard]] const GlobalObjects& objects() const { return objects_; }
  GlobalObjects& objects() { return objects_; }
  Worker& worker(std::size_t index) { return workers_[index]; }
  Releases& releases() { return releases_; }
  ChunkLocks& chunk_locks() { return chunk_locks_; }

  [[nodiscard]] Tick first_tick() const { return first_tick_; }
  [[nodiscard]] std::uint64_t first_lease() const { return first_lease_; }
  void renew_lease(Worker& worker);
  /// The group that a tick of this launch was given to.
  [[nodiscard]] std::uint64_t group_of(Tick tick) const;

  /// Ends the launch soon. Returns false if that had been asked for already.
  bool abandon() { return !abandoned_.exchange(true); }
  [[nodiscard]] bool is_abandoned() const { return abandoned_.load(std::memory_order_relaxed); }
  /// Abandons it with an `unsupported` finding, for the exception that is being handled.
  void give_up(Worker& worker) noexcept;

  /// A StampSet has had to drop members.
  std::atomic<bool> has_forgotten_accesses = false;
  /// The first worker calls this now and then, with the time.
  std::function<void(TimePoint)> on_heartbeat;

  void print(Worker& worker, std::uint64_t group, const std::string& text) const;

  /// Call it when all workers are done. Writes out what was printed, and gives what was found.
  std::vector<Finding> finish();

 private:
  Plan plan_;

  Tick first_tick_;
  std::uint64_t first_lease_;
  std::vector<std::byte> arguments_;
  GlobalObjects objects_;
  std::deque<Worker> workers_;
  Releases releases_;
  ChunkLocks chunk_locks_;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace gridsan
