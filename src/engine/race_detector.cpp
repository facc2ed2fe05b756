#include "engine/race_detector.hpp"

#include <bit>
#include <utility>

#include "engine/describe_race.hpp"

namespace gridsan {
namespace {

/// For each worker, and for each group's shared memory between two barriers: 256 MiB.
constexpr std::size_t most_nodes = std::size_t{16} << 20;
/// Atomics whose scopes may be too narrow are each compared with only this many of the latest, or they would
/// take quadratic time.
constexpr int most_atomics_compared = 64;
/// Likewise for races that are only warnings.
constexpr std::uint32_t most_excused = 2 * max_subgroup_lanes;

class RaceCheck {
 public:
  RaceCheck(const Actor& actor, const Access& access)
      : actor_(actor),
        access_(access),
        stamps_(access.object.stamps),
        domain_(access.object.domain()),
        ordering_(actor.group.ordering()),
        info_(actor.launch().kernel().info),
        stamp_(ordering_.stamp(domain_, actor.thread, actor.site_id)) {}

  void check(std::uint64_t granule) {
    granule_ = granule;
    index_ = access_.object.stamp_index(granule);
    Stamp& last_write = stamps_.writes[index_];
    if (!ordering_.is_before(domain_, last_write, actor_.thread)) report(last_write, AccessKind::write);
    if (writes(access_.kind)) compare(stamps_.reads, AccessKind::read);
    if (last_write.has(Stamp::flag)) compare_with_atomics(last_write);

    switch (access_.kind) {
      case AccessKind::read: return join(stamps_.reads);
      case AccessKind::write: return replace_all();
      case AccessKind::atomic_read: join(stamps_.atomic_reads); break;
      case AccessKind::atomic_write: join(stamps_.atomic_writes); break;
    }
    last_write = last_write.with(Stamp::flag);
  }

 private:
  void compare_with_atomics(Stamp& last_write) {
    if (is_atomic(access_.kind) && !info_.has_narrow_atomics) return;
    // In global memory, what is behind this group can still race with another.
    const auto is_past = [&](const StampSet& set) {
      return domain_ == Domain::shared ? ordering_.is_before_epoch(domain_, set.first[index_])
                                       : ordering_.is_stale(domain_, set.first[index_]);
    };
    if (!info_.has_atomics || (is_past(stamps_.atomic_writes) && is_past(stamps_.atomic_reads))) {
      last_write = last_write.without(Stamp::flag);
      return;
    }
    compare(stamps_.atomic_writes, AccessKind::atomic_write);
    if (writes(access_.kind)) compare(stamps_.atomic_reads, AccessKind::atomic_read);
  }

  /// Whether nothing in the set can matter to this group any more.
  [[nodiscard]] bool is_spent(Stamp first) const {
    return ordering_.is_stale(domain_, first) ||
           (!first.has(Stamp::flag) && ordering_.is_before_epoch(domain_, first));
  }

  void compare(const StampSet& set, AccessKind kind) {
    const Stamp first = set.first[index_];
    if (is_spent(first) || races_with(first, kind) || !first.has(Stamp::many)) return;
    if (!info_.has_fine_ordering) {
      races_with(set.rest[index_], kind);
      return;
    }
    int allowance = is_atomic(kind) && is_atomic(access_.kind) ? most_atomics_compared : -1;
    for (const StampNode* node = list_of(set); node != nullptr && allowance-- != 0; node = node->next)
      if (races_with(node->stamp, kind)) return;
    if (actor_.launch().has_forgotten_accesses)
      actor_.group.report({0, Kind::unsupported, 0, &info_},
                          [&] { return describe_forgotten_accesses(actor_); });
  }

  bool races_with(Stamp earlier, AccessKind kind) {
    if (is_atomic(kind) && is_atomic(access_.kind) && scopes_cover(earlier)) return false;
    if (ordering_.is_before(domain_, earlier, actor_.thread)) return false;
    report(earlier, kind);
    // A race that is only a warning must not hide one that is an error.
    return excuse_for(earlier, kind) == Race::Excuse::none || ++excused_ == most_excused;
  }

  [[nodiscard]] bool scopes_cover(Stamp earlier) const {
    GridsanScope needed = gridsan_scope_device;
    if (ordering_.is_own(domain_, earlier)) {
      const std::uint32_t lanes = actor_.group.subgroup_size();
      needed =
          earlier.thread() / lanes == actor_.thread / lanes ? gridsan_scope_subgroup : gridsan_scope_group;
    }
    return std::min(actor_.site.scope, actor_.launch().site(earlier.site()).scope) >= needed;
  }

  void join(const StampSet& set) {
    Stamp& first = set.first[index_];
    const bool is_alone = !first.has(Stamp::many);
    if (is_spent(first) || (is_alone && ordering_.is_before(domain_, first, actor_.thread))) {
      first = stamp_;
      return;
    }
    const bool spans_groups = first.has(Stamp::flag) || !ordering_.is_own(domain_, first);
    if (info_.has_fine_ordering)
      push(set, is_alone ? nullptr : list_of(set));
    else if (is_alone || spans_groups != first.has(Stamp::flag))
      set.rest[index_] = stamp_;
    first = first.with(Stamp::many | (spans_groups ? Stamp::flag : 0));
  }

  [[nodiscard]] const StampNode* list_of(const StampSet& set) const {
    return std::bit_cast<const StampNode*>(set.rest[index_]);
  }

  void push(const StampSet& set, const StampNode* list) {
    StampNodes& nodes = actor_.group.nodes(domain_);
    const bool is_repeat =
        list != nullptr && list->stamp.tick() == stamp_.tick() && list->stamp.thread() == actor_.thread;
    if (!is_repeat && nodes.size() < most_nodes)
      list = &nodes.emplace_back(stamp_, list);
    else if (!is_repeat)
      actor_.launch().has_forgotten_accesses = true;
    set.rest[index_] = std::bit_cast<Stamp>(list);
  }

  /// What is ordered after this write is after all that the write was compared with, so that need not be
  /// kept.
  void replace_all() {
    if (stamps_.writes[index_].has(Stamp::flag))
      stamps_.atomic_writes.first[index_] = stamps_.atomic_reads.first[index_] = {};
    if (info_.has_fine_ordering) stamps_.reads.first[index_] = {};
    stamps_.writes[index_] = stamp_;
  }

  [[nodiscard]] Race::Excuse excuse_for(Stamp earlier, AccessKind kind) const {
    const std::uint32_t lanes = actor_.group.subgroup_size();
    if (actor_.launch().engine().device().lockstep_lanes &&
        earlier.thread() / lanes == actor_.thread / lanes && ordering_.is_own(domain_, earlier))
      return Race::Excuse::lockstep;
    const auto is_marked = [](const Site& site) { return site.is_volatile || site.kind == SiteKind::atomic; };
    const bool both_atomic = is_atomic(kind) && is_atomic(access_.kind);
    if (domain_ == Domain::global && !both_atomic && is_marked(actor_.site) &&
        is_marked(actor_.launch().site(earlier.site())))
      return Race::Excuse::volatile_pair;
    const bool both_write = kind == AccessKind::write && access_.kind == AccessKind::write;
    return both_write && access_.keeps_value ? Race::Excuse::same_value : Race::Excuse::none;
  }

  void report(Stamp earlier, AccessKind kind) {
    // An access to several granules counts once.
    if (std::exchange(last_reported_, earlier).bits() == earlier.bits()) return;
    const Race race{access_, granule_ << access_.object.granule_shift, earlier, kind,
                    excuse_for(earlier, kind)};
    actor_.group.report({actor_.site_id, Kind::data_race, earlier.site(), access_.object.info,
                         static_cast<unsigned>(race.excuse)},
                        [&] { return describe_race(actor_, race); });
  }

  const Actor& actor_;
  const Access& access_;
  const StampArrays& stamps_;
  Domain domain_;
  const Ordering& ordering_;
  const KernelInfo& info_;
  Stamp stamp_;
  std::uint64_t granule_ = 0;
  std::int64_t index_ = 0;  ///< Of its stamps.
  Stamp last_reported_;
  std::uint32_t excused_ = 0;
};

}  // namespace

void check_races(const Actor& actor, const Access& access) {
  if (access.object.stamps.writes == nullptr) return;
  RaceCheck check(actor, access);
  const unsigned shift = access.object.granule_shift;
  for (std::uint64_t granule = access.offset >> shift; granule <= (access.offset + access.bytes - 1) >> shift;
       ++granule)
    check.check(granule);
}

}  // namespace gridsan
