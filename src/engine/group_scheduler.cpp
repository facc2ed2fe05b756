#include "engine/group_scheduler.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/collectives.hpp"
#include "engine/describe_progress.hpp"
#include "engine/print.hpp"
#include "engine/subgroup_rendezvous.hpp"

namespace gridsan {
namespace {

constexpr std::uint32_t steps_between_time_checks = 32;
/// A lap may have begun before the last change, so it takes a second idle one to be sure.
constexpr int idle_laps_that_prove = 2;
/// A loop that waits but is never idle, such as one that backs off, gives way to other groups after this many
/// laps.
constexpr int laps_in_a_turn = 64;
/// After divergence, the threads at the earliest barrier go first, but not for ever: they may be waiting for
/// the rest.
constexpr std::uint32_t most_partial_releases = 4096;

bool has_left(const Site& site) { return site.kind == SiteKind::exit; }
bool waits_for_group(const Site& site) { return !has_left(site) && spans_group(site.team); }

bool have_met(const Group& group, std::uint32_t one, std::uint32_t other) {
  const auto meets_anywhere = [&](std::uint32_t thread) {
    return group.site_of(thread).team == gridsan_team_group_anywhere;
  };
  return group.stops[one] == group.stops[other] || (meets_anywhere(one) && meets_anywhere(other));
}

}  // namespace

void GroupScheduler::start() {
  group_.stops[0] = {};
  group_.progress = 1;
  all_ready_ = true;
  partial_releases_ = 0;
  if (everyone_.size() == group_.size()) return;
  ready_.assign(group_.size(), 0);
  everyone_.resize(group_.size());
  std::iota(everyone_.begin(), everyone_.end(), 0);
}

GroupScheduler::Outcome GroupScheduler::run() {
  const Launch& launch = group_.launch();
  group_.lease = group_.worker().lease.load(std::memory_order_relaxed);
  bool has_progressed = false;
  int laps = 0;
  int idle_laps = 0;
  for (;;) {
    run_ready();
    if (launch.is_abandoned() || launch.kernel().regions.size() == 1) break;

    const Stop first = group_.stops[0];
    std::uint64_t differences = 0;
    for (const Stop stop : std::span(group_.stops, group_.size())) differences |= stop.bits ^ first.bits;
    if (differences == 0 && waits_for_group(group_.site_of(0))) {
      group_.has_diverged = false;
      pass(first, everyone_);
      all_ready_ = true;
    } else if ((differences == 0 && has_left(group_.site_of(0))) ||
               !(release_subgroups() || choose_waiting() || release_group())) {
      group_.copies().check_all_awaited();
      break;
    } else if (group_.site_of(chosen_.front()).kind == SiteKind::wait) {
      const bool is_idle = std::exchange(group_.progress, 0) == 0;
      has_progressed |= !is_idle;
      idle_laps = is_idle ? idle_laps + 1 : 0;
      if (idle_laps == idle_laps_that_prove || ++laps == laps_in_a_turn)
        return has_progressed ? Outcome::waiting : Outcome::stuck;
    }
  }
  close_streams(group_);
  return Outcome::done;
}

void GroupScheduler::run_ready() {
  if (std::exchange(all_ready_, false)) return run_threads(0, group_.size());
  for (std::uint32_t first = 0, end = 0; first < group_.size() && !group_.launch().is_abandoned();
       first = end) {
    end = first + 1;
    if (ready_[first] == 0) continue;
    while (end < group_.size() && ready_[end] != 0 && group_.stops[end].site() == group_.stops[first].site())
      ++end;
    std::fill(&ready_[first], &ready_[end - 1] + 1, 0);
    run_threads(first, end);
  }
}

void GroupScheduler::run_threads(std::uint32_t first, std::uint32_t end) {
  const SiteId site = group_.stops[first].site();
  group_.worker().answer();
  if (site != 0 && ++steps_ % steps_between_time_checks == 0) group_.check_time(first, site);
  runner_.run(group_.launch().site(site).region, first, end);
}

bool GroupScheduler::release_subgroups() {
  chosen_.clear();
  for (std::uint32_t first = 0; first < group_.size(); first += group_.subgroup_size())
    meet_in_subgroup(group_, first, std::min(first + group_.subgroup_size(), group_.size()), chosen_);
  for (const std::uint32_t thread : chosen_) ready_[thread] = 1;
  return !chosen_.empty();
}

bool GroupScheduler::choose_waiting() {
  chosen_.clear();
  if (!group_.launch().kernel().info.has_wait_loops) return false;
  for (const std::uint32_t thread : everyone_) {
    if (group_.site_of(thread).kind != SiteKind::wait) continue;
    ready_[thread] = 1;
    chosen_.push_back(thread);
  }
  return !chosen_.empty();
}

bool GroupScheduler::release_group() {
  std::vector<std::uint32_t> waiting;
  std::ranges::copy_if(everyone_, std::back_inserter(waiting),
                       [&](std::uint32_t each) { return !has_left(group_.site_of(each)); });
  if (waiting.empty()) return false;
  const auto is_with_first = [&](std::uint32_t thread) { return have_met(group_, waiting.front(), thread); };
  Stop stop = group_.stops[waiting.front()];
  if (!std::ranges::all_of(waiting, is_with_first)) {
    const auto by_region = [&](std::uint32_t thread) { return group_.site_of(thread).region; };
    stop = group_.stops[++partial_releases_ <= most_partial_releases
                            ? std::ranges::min(waiting, {}, by_region)
                            : waiting[partial_releases_ % waiting.size()]];
    report_divergence(group_, 0, group_.size(), stop);
    // All at that site go on, whatever their laps or flags, so that one slip is not reported again at each
    // lap.
    std::erase_if(waiting, [&](std::uint32_t thread) { return group_.stops[thread].site() != stop.site(); });
  } else if (waiting.size() != group_.size()) {
    report_early_exit(group_, stop);
  }
  for (const std::uint32_t thread : waiting) ready_[thread] = 1;
  chosen_ = std::move(waiting);
  pass(stop, chosen_);
  return true;
}

void GroupScheduler::pass(Stop stop, std::span<const std::uint32_t> threads) {
  switch (group_.launch().site(stop.site()).kind) {
    case SiteKind::barrier: return group_.pass_barrier(stop);
    case SiteKind::collective: return run_collective(group_, threads, 0, group_.size());
    case SiteKind::group_copy: return group_.copies().begin(stop.site(), threads);
    case SiteKind::group_wait: return group_.copies().await(stop.site(), threads);
    default: return;
  }
}

}  // namespace gridsan
