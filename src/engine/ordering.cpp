#include "engine/ordering.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/group.hpp"

namespace gridsan {
namespace {

// A clock's keys name a thread of a group, a subgroup, or the whole group.
constexpr std::uint64_t first_subgroup = 1U << Stamp::thread_bits;
constexpr std::uint64_t whole_group = 2 * first_subgroup - 1;
constexpr std::uint64_t key(std::uint64_t group, std::uint64_t who) {
  return group * (whole_group + 1) + who;
}

constexpr std::array domains{Domain::shared, Domain::global, Domain::image};

/// The number of levels of a ByScope that a scope covers.
constexpr std::size_t levels(GridsanScope scope) { return std::min(scope, gridsan_scope_device); }

void join(Clocks& into, const Clocks& from, unsigned fenced = all_domains) {
  for (std::size_t domain = 0; domain < into.size(); ++domain)
    if ((fenced >> domain & 1U) != 0) into[domain].join(from[domain]);
}

bool is_empty(const Clocks& clocks) { return std::ranges::all_of(clocks, &TickClock::empty); }

}  // namespace

void Ordering::Knowledge::absorb(const Knowledge& other, unsigned fenced) {
  join(acquired, other.acquired, fenced);
  for (std::size_t level = 0; level < observed.size(); ++level) {
    join(observed[level], other.observed[level], fenced);
    join(released[level], other.released[level], fenced);
  }
}

void Ordering::start() {
  if (std::exchange(has_knowledge_, false)) {
    common_ = {};
    threads_.clear();
    shared_releases_.by_location.clear();
  }
  own_ticks_.clear();
  subgroup_epochs_.clear();
  advance(all_domains);
  shared_floor_ = shared_now_;
  global_floor_ = group_.launch().first_tick();
  epochs_ = {shared_now_, global_now_, global_now_};
  own_from_ = global_now_;
  publish_times();
}

void Ordering::advance(unsigned fenced) {
  if ((fenced & gridsan_fence_shared) != 0 && ++shared_now_ == Stamp::tick_limit)
    throw std::overflow_error("it has too many barriers");
  if ((fenced & ~unsigned{gridsan_fence_shared}) == 0) return;
  global_now_ = group_.worker().ticks.take(group_.index());
  if (own_ticks_.empty() || own_ticks_.back().second + 1 != global_now_)
    own_ticks_.emplace_back(global_now_, 0);
  own_ticks_.back().second = global_now_;
}

void Ordering::publish_times() {
  const auto first_of = Stamp::first_of;
  group_.shared_time = {.now = first_of(shared_now_), .epoch = first_of(epochs_[index(Domain::shared)])};
  group_.global_time = {first_of(global_now_), first_of(own_from_), first_of(epochs_[index(Domain::global)]),
                        first_of(global_floor_)};
}

bool Ordering::is_own(Domain domain, Stamp stamp) const {
  if (domain == Domain::shared) return true;
  const auto range = std::ranges::lower_bound(own_ticks_, stamp.tick(), {}, &std::pair<Tick, Tick>::second);
  return range != own_ticks_.end() && range->first <= stamp.tick();
}

Tick Ordering::subgroup_epoch(Domain domain, std::uint32_t thread) const {
  if (subgroup_epochs_.empty() || thread >= group_.size()) return 0;
  return subgroup_epochs_[thread / group_.subgroup_size()][index(domain)];
}

bool Ordering::is_before(Domain domain, Stamp stamp, std::uint32_t thread) const {
  if (is_stale(domain, stamp)) return true;
  const bool own = is_own(domain, stamp);
  if (own && (stamp.tick() < epochs_[index(domain)] || stamp.thread() == thread)) return true;
  if (own && stamp.tick() < subgroup_epoch(domain, thread) &&
      stamp.thread() / group_.subgroup_size() == thread / group_.subgroup_size())
    return true;
  if (!has_knowledge_) return false;

  const std::uint64_t group = own ? group_.index() : group_.launch().group_of(stamp.tick());
  const auto covers = [&](const Knowledge& knowledge) {
    const TickClock& clock = knowledge.acquired[index(domain)];
    const auto is_past = [&](std::uint64_t who) { return stamp.tick() < clock.at(key(group, who)); };
    return !clock.empty() && (is_past(stamp.thread()) || is_past(whole_group) ||
                              is_past(first_subgroup + stamp.thread() / group_.subgroup_size()));
  };
  return covers(common_) || (thread < threads_.size() && covers(threads_[thread]));
}

Ordering::Knowledge& Ordering::knowledge_of(std::uint32_t thread) {
  has_knowledge_ = true;
  if (threads_.size() <= thread) threads_.resize(thread + 1);
  return threads_[thread];
}

void Ordering::share_knowledge(unsigned fenced) {
  for (const Knowledge& knowledge : threads_) common_.absorb(knowledge, fenced);
}

void Ordering::group_barrier(unsigned fenced, GridsanScope scope) {
  advance(fenced);
  for (const Domain domain : domains)
    if ((fenced & fence_bit(domain)) != 0) epochs_[index(domain)] = now(domain);
  if ((fenced & gridsan_fence_global) != 0) own_from_ = own_ticks_.back().first;
  share_knowledge(fenced);
  if (scope > gridsan_scope_group && group_.launch().kernel().info.has_fine_ordering) {
    fence(0, fenced, gridsan_order_acq_rel, scope);
    share_knowledge(fenced);
  }
  publish_times();
}

void Ordering::lane_barrier(std::span<const std::uint32_t> threads, bool is_whole, unsigned fenced,
                            GridsanScope scope) {
  advance(fenced);
  if (is_whole) {
    subgroup_epochs_.resize(((group_.size() - 1) / group_.subgroup_size()) + 1);
    for (const Domain domain : domains)
      if ((fenced & fence_bit(domain)) != 0)
        subgroup_epochs_[threads.front() / group_.subgroup_size()][index(domain)] = now(domain);
    if (!has_knowledge_ && scope <= gridsan_scope_subgroup) return publish_times();
  }
  knowledge_of(threads.back());
  Knowledge& leader = threads_[threads.front()];
  for (const std::uint32_t thread : threads.subspan(1)) leader.absorb(threads_[thread], fenced);
  const auto include = [&](std::uint64_t who) {
    for (const Domain domain : domains)
      if ((fenced & fence_bit(domain)) != 0)
        leader.acquired[index(domain)].raise(key(group_.index(), who), now(domain));
  };
  if (!is_whole) std::ranges::for_each(threads, include);
  if (scope > gridsan_scope_subgroup) fence(threads.front(), fenced, gridsan_order_acq_rel, scope);
  for (const std::uint32_t thread : threads.subspan(1)) threads_[thread].absorb(leader, fenced);
  publish_times();
}

Clocks Ordering::release(std::uint32_t thread, unsigned fenced) {
  advance(fenced);
  publish_times();
  Clocks past;
  join(past, common_.acquired, fenced);
  join(past, knowledge_of(thread).acquired, fenced);
  for (const Domain domain : domains) {
    if ((fenced & fence_bit(domain)) == 0) continue;
    past[index(domain)].raise(key(group_.index(), whole_group), epochs_[index(domain)]);
    if (const Tick epoch = subgroup_epoch(domain, thread))
      past[index(domain)].raise(key(group_.index(), first_subgroup + thread / group_.subgroup_size()), epoch);
    past[index(domain)].raise(key(group_.index(), thread), now(domain));
  }
  return past;
}

void Ordering::fence(std::uint32_t thread, unsigned fenced, unsigned order, GridsanScope scope) {
  Knowledge& knowledge = knowledge_of(thread);
  if ((order & gridsan_order_acquire) != 0) {
    for (std::size_t level = 0; level < levels(scope); ++level) {
      join(knowledge.acquired, knowledge.observed[level], fenced);
      join(knowledge.acquired, common_.observed[level], fenced);
    }
  }
  if ((order & gridsan_order_release) != 0) {
    const Clocks past = release(thread, fenced);
    for (std::size_t level = 0; level < levels(scope); ++level) join(knowledge.released[level], past);
  }
}

std::uint64_t Ordering::team_of(std::uint32_t thread, std::size_t level) const {
  const std::array teams{key(group_.index(), first_subgroup + thread / group_.subgroup_size()),
                         key(group_.index(), whole_group), std::uint64_t{0}};
  return teams.at(level);
}

void Ordering::synchronise(std::uint32_t thread, const Synchronisation& access) {
  Knowledge& knowledge = knowledge_of(thread);
  Releases& releases = access.domain == Domain::shared ? shared_releases_ : group_.launch().releases();
  const std::scoped_lock lock(releases.mutex);

  const auto location = releases.by_location.find(access.location);
  if (location != releases.by_location.end() && access.reads) {
    for (std::size_t level = 0; level < levels(access.scope); ++level) {
      const auto team = location->second.find(team_of(thread, level));
      if (team == location->second.end()) continue;
      join((access.order & gridsan_order_acquire) != 0 ? knowledge.acquired : knowledge.observed[level],
           team->second);
    }
  }
  if (!access.writes) return;

  // A read-modify-write continues the chain of releases before it; a store starts a new one.
  if (location != releases.by_location.end() && !access.reads) releases.by_location.erase(location);
  const Clocks past = (access.order & gridsan_order_release) != 0 ? release(thread, all_domains) : Clocks{};
  for (std::size_t level = 0; level < levels(access.scope); ++level) {
    Clocks released = past;
    join(released, knowledge.released[level]);
    join(released, common_.released[level]);
    if (!is_empty(released)) join(releases.by_location[access.location][team_of(thread, level)], released);
  }
}

void Ordering::await_copy(std::uint32_t copier) {
  has_knowledge_ = true;
  advance(all_domains);
  publish_times();
  for (const Domain domain : domains)
    common_.acquired[index(domain)].raise(key(group_.index(), copier), now(domain));
}

}  // namespace gridsan
