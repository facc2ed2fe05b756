// What is ordered before what, inside one launch.
//
// Each kind of memory has an order of its own, since a barrier or a fence names the kinds that it orders. An
// access is before the present if it is from an earlier launch, from this group or subgroup before its last
// barrier, from this very thread, or covered by a clock that the thread has acquired. Clocks come from
// barriers of some lanes, from waiting for group copies, and from a release that an acquire observes, as in
// the C++ memory model but with scopes. A kernel with none of these makes no clock.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "abi/group_state.hpp"
#include "engine/tick_clock.hpp"

namespace gridsan {

class Group;

/// In the order of the bits of GridsanFenced.
enum class Domain : std::uint8_t { shared, global, image };

constexpr unsigned fence_bit(Domain domain) { return 1U << static_cast<unsigned>(domain); }
inline constexpr unsigned all_domains = gridsan_fence_shared | gridsan_fence_global | gridsan_fence_image;

/// By domain.
using Clocks = std::array<TickClock, 3>;

/// What has been released on each location, for the teams that can acquire it.
struct Releases {
  std::mutex mutex;
  std::unordered_map<const void*, std::unordered_map<std::uint64_t, Clocks>> by_location;
};

/// An atomic access, or a volatile one, as far as ordering goes.
struct Synchronisation {
  const void* location;
  Domain domain;
  bool reads;
  bool writes;
  unsigned order = gridsan_order_relaxed;
  GridsanScope scope = gridsan_scope_device;
};

/// One group's part of it. It keeps the group's timelines up to date for the inline checks.
class Ordering {
 public:
  explicit Ordering(Group& group) : group_(group) {}

  /// The group starts afresh.
  void start();

  [[nodiscard]] Stamp stamp(Domain domain, std::uint32_t thread, SiteId site) const {
    return {now(domain), thread, site};
  }
  /// Older than all that could race with this group.
  [[nodiscard]] bool is_stale(Domain domain, Stamp stamp) const { return stamp.tick() < floor(domain); }
  [[nodiscard]] bool is_own(Domain domain, Stamp stamp) const;
  /// Stale, or the group's own from before its last barrier.
  [[nodiscard]] bool is_before_epoch(Domain domain, Stamp stamp) const {
    return is_stale(domain, stamp) || (stamp.tick() < epochs_[index(domain)] && is_own(domain, stamp));
  }
  [[nodiscard]] bool is_before(Domain domain, Stamp stamp, std::uint32_t thread) const;

  void group_barrier(unsigned fenced, GridsanScope scope);
  /// `threads` are lanes of one subgroup, in order; `is_whole` if they stand for those that left, too.
  void lane_barrier(std::span<const std::uint32_t> threads, bool is_whole, unsigned fenced,
                    GridsanScope scope);
  void fence(std::uint32_t thread, unsigned fenced, unsigned order, GridsanScope scope);
  /// Call it after the access is stamped, and before another worker can make one to that location.
  void synchronise(std::uint32_t thread, const Synchronisation& access);
  /// Orders all that the stand-in thread of a group copy has done before what the group does next.
  void await_copy(std::uint32_t copier);

 private:
  /// By scope, from the subgroup up.
  using ByScope = std::array<Clocks, 3>;

  /// What a thread knows, or since a barrier, the whole group.
  struct Knowledge {
    Clocks acquired;
    ByScope observed;  ///< By relaxed reads. An acquire fence takes it up.
    ByScope released;  ///< By fences. A relaxed write passes it on.

    void absorb(const Knowledge& other, unsigned fenced);
  };

  static constexpr std::size_t index(Domain domain) { return static_cast<std::size_t>(domain); }
  [[nodiscard]] Tick now(Domain domain) const { return domain == Domain::shared ? shared_now_ : global_now_; }
  [[nodiscard]] Tick floor(Domain domain) const {
    return domain == Domain::shared ? shared_floor_ : global_floor_;
  }

  /// 0 if the subgroup of `thread` has passed no barrier.
  [[nodiscard]] Tick subgroup_epoch(Domain domain, std::uint32_t thread) const;
  void advance(unsigned fenced);
  void publish_times();
  Knowledge& knowledge_of(std::uint32_t thread);
  void share_knowledge(unsigned fenced);
  /// All that is before this point of `thread`.
  Clocks release(std::uint32_t thread, unsigned fenced);
  [[nodiscard]] std::uint64_t team_of(std::uint32_t thread, std::size_t level) const;

  Group& group_;
  Tick shared_now_ = 0;
  Tick shared_floor_ = 0;
  Tick global_now_ = 0;
  Tick global_floor_ = 0;
  std::array<Tick, 3> epochs_{};
  /// The same for each subgroup, as of the last barrier that all its lanes passed. Empty until one has.
  std::vector<std::array<Tick, 3>> subgroup_epochs_;
  /// The group's ticks of global time, as closed ranges in order.
  std::vector<std::pair<Tick, Tick>> own_ticks_;
  Tick own_from_ = 0;

  Knowledge common_;
  std::vector<Knowledge> threads_;  ///< Empty until one of them knows anything.
  bool has_knowledge_ = false;
  Releases shared_releases_;
};

}  // namespace gridsan
