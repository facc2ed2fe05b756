#include "engine/subgroup_rendezvous.hpp"

#include <bit>
#include <limits>
#include <tuple>
#include <utility>

#include "engine/collectives.hpp"
#include "engine/describe_progress.hpp"

namespace gridsan {
namespace {

/// A bit for each lane.
using Lanes = std::uint64_t;

class Rendezvous {
 public:
  Rendezvous(Group& group, std::uint32_t first, std::uint32_t end, std::vector<std::uint32_t>& released)
      : group_(group), first_(first), end_(end), released_(released) {}

  void run() {
    if (!are_together()) return sort_out();
    live_ = ~Lanes{0} >> (max_subgroup_lanes - (end_ - first_));
    const Site& site = group_.site_of(first_);
    if (site.kind != SiteKind::exit && site.kind != SiteKind::wait && !spans_group(site.team))
      release(first_, live_);
  }

 private:
  static constexpr std::uint32_t no_wait = std::numeric_limits<std::uint32_t>::max();

  /// The usual case, which needs no search.
  [[nodiscard]] bool are_together() const {
    std::uint64_t differences = 0;
    for (std::uint32_t thread = first_; thread < end_; ++thread)
      differences |= group_.stops[thread].bits ^ group_.stops[first_].bits;
    if (differences == 0 && is_masked(first_))
      for (std::uint32_t thread = first_; thread < end_; ++thread)
        differences |= mask_of(thread) ^ mask_of(first_);
    return differences == 0;
  }

  void survey() {
    for (std::uint32_t thread = first_; thread < end_; ++thread) {
      const Site& site = group_.site_of(thread);
      const Lanes lane = Lanes{1} << (thread - first_);
      if (site.kind == SiteKind::exit) continue;
      live_ |= lane;
      if (site.kind == SiteKind::wait)
        earliest_wait_ = std::min(earliest_wait_, site.region);
      else if (!spans_group(site.team))
        meeting_ |= lane;
    }
  }

  void sort_out() {
    survey();
    if (meeting_ == 0) return;
    for (Lanes rest = meeting_; rest != 0;) {
      const std::uint32_t leader = earliest(rest);
      const Lanes members = companions(leader);
      if (is_complete(leader, members)) return release(leader, members);
      rest &= ~members;
    }
    // A lane in a loop that waits may yet come.
    if (earliest_wait_ != no_wait) return;
    const std::uint32_t leader = earliest(meeting_);
    const Lanes members = companions(leader);
    if (is_masked(leader))
      report_absent_lanes(actor(leader), mask_of(leader),
                          first_ + std::countr_zero(mask_of(leader) & live_ & ~members));
    else
      report_divergence(group_, first_, end_, group_.stops[leader]);
    release(leader, members);
  }

  template <class Visit>
  void for_each(Lanes lanes, const Visit& visit) const {
    for (; lanes != 0; lanes &= lanes - 1) visit(first_ + std::countr_zero(lanes));
  }

  [[nodiscard]] Actor actor(std::uint32_t thread) const {
    return {group_, thread, group_.stops[thread].site()};
  }
  [[nodiscard]] bool is_masked(std::uint32_t thread) const {
    return group_.site_of(thread).team == gridsan_team_masked_lanes;
  }
  [[nodiscard]] Lanes mask_of(std::uint32_t thread) const { return group_.mailboxes[thread].mask; }

  [[nodiscard]] std::uint32_t earliest(Lanes lanes) const {
    std::uint32_t best = first_ + std::countr_zero(lanes);
    for_each(lanes, [&](std::uint32_t thread) {
      if (group_.stops[thread] != group_.stops[best] &&
          group_.site_of(thread).region < group_.site_of(best).region)
        best = thread;
    });
    return best;
  }

  /// With a mask, lanes meet in one operation although they call it from different places.
  [[nodiscard]] bool meets(std::uint32_t leader, std::uint32_t thread) const {
    const bool is_same_stop = group_.stops[thread] == group_.stops[leader];
    if (!is_masked(leader)) return is_same_stop;
    const auto operation = [&](std::uint32_t each) {
      const Site& site = group_.site_of(each);
      return std::tuple(site.team, site.kind, site.collective, site.op);
    };
    return mask_of(thread) == mask_of(leader) && (is_same_stop || operation(thread) == operation(leader));
  }

  [[nodiscard]] Lanes companions(std::uint32_t leader) const {
    Lanes members = 0;
    for_each(meeting_,
             [&](std::uint32_t thread) { members |= Lanes{meets(leader, thread)} << (thread - first_); });
    return members;
  }

  [[nodiscard]] bool is_complete(std::uint32_t leader, Lanes members) const {
    const Site& site = group_.site_of(leader);
    if (site.team == gridsan_team_active_lanes) return site.region < earliest_wait_;
    if (site.team == gridsan_team_masked_lanes) return (mask_of(leader) & live_ & ~members) == 0;
    return std::cmp_equal(std::popcount(members), end_ - first_);
  }

  /// A lane that has left counts only if the mask names it. It may have met other lanes under another mask.
  [[nodiscard]] bool is_whole(std::uint32_t leader, Lanes members) const {
    if (!is_masked(leader)) return true;
    return members == live_ && std::cmp_greater_equal(std::countr_one(mask_of(leader)), end_ - first_);
  }

  void release(std::uint32_t leader, Lanes members) {
    const std::size_t before = released_.size();
    released_.resize(before + std::popcount(members));
    std::uint32_t* next = &released_[before];
    for_each(members, [&](std::uint32_t thread) { *next++ = thread; });
    const auto threads = std::span(released_).subspan(before);
    if (const Lanes unnamed = is_masked(leader) ? members & ~mask_of(leader) : 0)
      report_unnamed_callers(actor(first_ + std::countr_zero(unnamed)), mask_of(leader),
                             std::popcount(unnamed));

    const Stop stop = group_.stops[leader];
    const SiteKind kind = group_.site_of(leader).kind;
    if (kind == SiteKind::collective) run_collective(group_, threads, first_, end_);
    if (kind == SiteKind::barrier)
      group_.ordering().lane_barrier(threads, is_whole(leader, members), stop.fenced(), stop.scope());
  }

  Group& group_;
  std::uint32_t first_;
  std::uint32_t end_;
  std::vector<std::uint32_t>& released_;
  Lanes live_ = 0;
  Lanes meeting_ = 0;  ///< At a subgroup operation.
  std::uint32_t earliest_wait_ = no_wait;
};

}  // namespace

void meet_in_subgroup(Group& group, std::uint32_t first, std::uint32_t end,
                      std::vector<std::uint32_t>& released) {
  Rendezvous(group, first, end, released).run();
}

}  // namespace gridsan
