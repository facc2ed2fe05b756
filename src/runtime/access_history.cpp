#include "runtime/access_history.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <span>
#include <string_view>

namespace gridsan {
namespace {

/// How many accesses of a crowd are looked at, or kept.
constexpr std::size_t crowd = 8;

std::uint64_t first_byte(const CommandAccess& access) { return access.touches.front().begin; }
std::uint64_t end_byte(const CommandAccess& access) { return access.touches.back().end; }

std::pair<unsigned, std::uint64_t> key_of(const CommandAccess& access) {
  return {static_cast<unsigned>(std::bit_width(end_byte(access) - first_byte(access))), first_byte(access)};
}

std::size_t way_of(const CommandAccess& access) {
  return (access.writes ? 2U : 0U) + (access.atomic ? 1U : 0U);
}

bool ways_conflict(const CommandAccess& one, const CommandAccess& other) {
  return (one.writes || other.writes) && !(one.atomic && other.atomic);
}

bool is_plain_write(const CommandAccess& access) { return access.writes && !access.atomic; }

/// Drops the first touch, and all others that end by `byte`.
void skip_to(std::span<const Touch>& touches, std::uint64_t byte) {
  touches = touches.subspan(1);
  if (touches.empty() || touches.front().end > byte) return;
  touches = {std::ranges::upper_bound(touches, byte, {}, &Touch::end), touches.end()};
}

/// Calls `visit(left touch, right touch, begin, end)` for each run of bytes that is in both.
template <typename Visitor>
void for_each_overlap(std::span<const Touch> left, std::span<const Touch> right, const Visitor& visit) {
  while (!left.empty() && !right.empty()) {
    const Touch& one = left.front();
    const Touch& other = right.front();
    const std::uint64_t begin = std::max(one.begin, other.begin);
    const std::uint64_t end = std::min(one.end, other.end);
    if (begin < end) visit(one, other, begin, end);
    skip_to(one.end == end ? left : right, begin);
  }
}

/// Whether whatever conflicts with `earlier` also conflicts with `later`.
bool supersedes(const CommandAccess& later, const CommandAccess& earlier) {
  if (!later.exact || (!is_plain_write(later) && way_of(later) != way_of(earlier))) return false;
  if (first_byte(earlier) < first_byte(later) || end_byte(earlier) > end_byte(later)) return false;
  std::uint64_t left_over = 0;
  for (const Touch& touch : earlier.touches) left_over += touch.end - touch.begin;
  for_each_overlap(
      earlier.touches, later.touches,
      [&](const Touch&, const Touch&, std::uint64_t begin, std::uint64_t end) { left_over -= end - begin; });
  return left_over == 0;
}

std::size_t digest_of(const Storage& storage, std::span<const Touch> touches) {
  std::size_t digest = 0;
  for (const Touch& touch : touches) {
    const std::string_view bytes(reinterpret_cast<const char*>(storage.data() + touch.begin),
                                 touch.end - touch.begin);
    digest = (digest * 31) + std::hash<std::string_view>{}(bytes);
  }
  return digest;
}

/// Gives one conflict for each pair of sites. False if there is none.
bool find_conflicts(const Storage& storage, const CommandAccess& earlier, const CommandAccess& later,
                    const AccessHistory::ConflictHandler& on_conflict) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, CommandConflict> conflicts;
  for_each_overlap(
      earlier.touches, later.touches,
      [&](const Touch& one, const Touch& other, std::uint64_t begin, std::uint64_t end) {
        const CommandConflict first{&storage, &earlier, &later, one.site, other.site, begin, begin};
        CommandConflict& conflict = conflicts.try_emplace({one.site, other.site}, first).first->second;
        if (conflict.end == begin) conflict.end = end;
        conflict.bytes += end - begin;
      });
  if (conflicts.empty()) return false;
  const bool same_values =
      is_plain_write(later) && earlier.digest && earlier.digest == digest_of(storage, earlier.touches);
  for (auto& [sites, conflict] : conflicts) {
    conflict.same_values = same_values;
    on_conflict(conflict);
  }
  return true;
}

/// Calls `visit` for at least every access whose span overlaps that of `access`, and erases those for which
/// it gives true.
template <typename Index, typename Visitor>
void erase_nearby_if(Index& index, const CommandAccess& access, const Visitor& visit) {
  for (auto entry = index.begin(); entry != index.end();) {
    const unsigned width = entry->first.first;
    const std::uint64_t longest = ~std::uint64_t{0} >> (64 - width);
    entry = index.lower_bound({width, first_byte(access) - std::min(first_byte(access), longest)});
    while (entry != index.end() && entry->first < std::pair(width, end_byte(access)))
      entry = visit(entry->second) ? index.erase(entry) : std::next(entry);
    entry = index.lower_bound({width + 1, 0});
  }
}

/// Reports what `access` races with in `index`, and forgets what is no longer needed there.
template <typename Index>
void check(Index& index, const Storage& storage, const CommandAccess& access, const Turn& turn,
           const AccessHistory::ConflictHandler& on_conflict) {
  if (index.empty() || !ways_conflict(index.begin()->second, access)) return;
  std::size_t races = 0;
  erase_nearby_if(index, access, [&](const CommandAccess& earlier) {
    if (turn.seen_by_host.covers(earlier.stamp)) return true;
    if (turn.before.covers(earlier.stamp)) return supersedes(access, earlier);
    // An inexact access proves no race, so it must not push out those that could.
    return find_conflicts(storage, earlier, access, on_conflict) && (access.exact || !earlier.exact) &&
           ++races > crowd;
  });
}

/// Forgets the last few accesses of the same way and place that `access` repeats. Of inexact ones, one stays
/// to stand for the rest, because `access` may yet turn out to have touched other bytes.
template <typename Index>
void forget_repeats(Index& index, const CommandAccess& access, const Turn& turn) {
  const auto key = key_of(access);
  bool has_stand_in = false;
  auto entry = index.upper_bound(key);
  for (std::size_t seen = 0; seen < crowd && entry != index.begin(); ++seen) {
    --entry;
    if (entry->first != key) break;
    const CommandAccess& earlier = entry->second;
    if (!turn.follows(earlier.stamp)) continue;
    const bool both_inexact = !access.exact && !earlier.exact;
    if (both_inexact ? std::exchange(has_stand_in, true) : supersedes(access, earlier))
      entry = index.erase(entry);
  }
}

/// Gives `access` its touches, as one access for the plain and one for the atomic ones.
template <typename Visitor>
void split_by_way(CommandAccess access, std::vector<Touch> touches, const Visitor& take) {
  access.exact = true;
  access.recover = nullptr;
  std::vector<Touch> atomics;
  std::ranges::copy_if(touches, std::back_inserter(atomics), &Touch::atomic);
  if (!atomics.empty()) {
    std::erase_if(touches, std::mem_fn(&Touch::atomic));
    CommandAccess atomic = access;
    atomic.atomic = true;
    atomic.touches = std::move(atomics);
    take(std::move(atomic));
  }
  access.touches = std::move(touches);
  if (!access.touches.empty()) take(std::move(access));
}

void take_digest(CommandAccess& access, const Storage& storage) {
  if (access.exact && is_plain_write(access)) access.digest = digest_of(storage, access.touches);
}

struct NewAccess {
  std::shared_ptr<Storage> storage;
  CommandAccess access;
};

std::vector<NewAccess> accesses_of(const Turn& turn, const std::string& kernel,
                                   std::vector<Footprint> footprints) {
  std::vector<NewAccess> accesses;
  accesses.reserve(footprints.size());
  for (Footprint& footprint : footprints) {
    const auto take = [&](CommandAccess access) {
      accesses.push_back({footprint.storage, std::move(access)});
    };
    CommandAccess access{.submission = turn.submission,
                         .stamp = turn.stamp,
                         .kernel = kernel,
                         .name = std::move(footprint.name),
                         .writes = footprint.writes,
                         .exact = false,
                         .recover = std::move(footprint.recover),
                         .locate = std::move(footprint.locate)};
    if (!footprint.touches && turn.may_be_unordered && access.recover) footprint.touches = access.recover();
    if (footprint.touches) {
      split_by_way(std::move(access), std::move(*footprint.touches), take);
    } else if (footprint.storage->size() > 0) {
      access.touches = {{.end = footprint.storage->size()}};
      take(std::move(access));
    }
  }
  return accesses;
}

}  // namespace

void AccessHistory::prepare(const Turn& turn) {
  if (turn.host_has_seen_all && !records_.empty()) records_ = decltype(records_)();
  const bool must_recover = turn.may_be_unordered && !has_recovered_;
  if (must_recover || inserts_until_sweep_ == 0) sweep(turn.seen_by_host);
  if (must_recover) recover_inexact();
  has_recovered_ = turn.may_be_unordered;
}

void AccessHistory::add(const Turn& turn, const std::string& kernel, std::vector<Footprint> footprints,
                        const ConflictHandler& on_conflict) {
  std::vector<NewAccess> accesses = accesses_of(turn, kernel, std::move(footprints));
  if (turn.may_be_unordered) {
    for (const bool writes : {false, true}) {
      for (auto& [storage, access] : accesses) {
        if (access.writes != writes) continue;
        for (Index& index : record_of(storage).indexes) check(index, *storage, access, turn, on_conflict);
        take_digest(access, *storage);
      }
    }
  }
  // Apart, so that a command's accesses never meet each other.
  for (const auto& [storage, access] : accesses)
    forget_repeats(record_of(storage).indexes[way_of(access)], access, turn);
  for (auto& [storage, access] : accesses) insert(record_of(storage), std::move(access));
}

const CommandAccess* AccessHistory::unawaited(const Storage& storage, const Clock& seen_by_host) const {
  const auto record = records_.find(&storage);
  if (record == records_.end() || record->second.storage.expired()) return nullptr;
  for (const Index& index : record->second.indexes)
    for (const auto& [key, access] : index)
      if (!seen_by_host.covers(access.stamp)) return &access;
  return nullptr;
}

std::size_t AccessHistory::size() const {
  std::size_t count = 0;
  for (const auto& [storage, record] : records_)
    for (const Index& index : record.indexes) count += index.size();
  return count;
}

AccessHistory::Record& AccessHistory::record_of(const std::shared_ptr<Storage>& storage) {
  Record& record = records_[storage.get()];
  if (record.storage.expired()) record = {.storage = storage};  // New, perhaps where another one was.
  return record;
}

void AccessHistory::insert(Record& record, CommandAccess access) {
  Index& index = record.indexes[way_of(access)];
  const auto key = key_of(access);
  index.emplace(key, std::move(access));
  if (inserts_until_sweep_ > 0) --inserts_until_sweep_;
}

void AccessHistory::recover_inexact() {
  for (auto& entry : records_) {
    Record& record = entry.second;
    std::vector<CommandAccess> recovered;
    const auto take = [&](CommandAccess access) { recovered.push_back(std::move(access)); };
    for (Index& index : record.indexes) {
      std::erase_if(index, [&](const Index::value_type& indexed) {
        const CommandAccess& access = indexed.second;
        std::optional<std::vector<Touch>> touches = access.recover ? access.recover() : std::nullopt;
        if (touches) split_by_way(access, std::move(*touches), take);
        return touches.has_value();
      });
    }
    for (CommandAccess& access : recovered) insert(record, std::move(access));
  }
}

void AccessHistory::sweep(const Clock& seen_by_host) {
  for (auto& [storage, record] : records_)
    for (Index& index : record.indexes)
      std::erase_if(index,
                    [&](const Index::value_type& entry) { return seen_by_host.covers(entry.second.stamp); });
  std::erase_if(records_, [](const auto& entry) {
    return entry.second.storage.expired() || std::ranges::all_of(entry.second.indexes, &Index::empty);
  });
  constexpr std::size_t least_between_sweeps = 256;
  inserts_until_sweep_ = std::max(size(), least_between_sweeps);
}

}  // namespace gridsan
