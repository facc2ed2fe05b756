// Finds races inside a launch, from the stamps of each granule: its last plain write, and the sets of its
// plain reads, atomic writes and atomic reads since. passes/race_checks.hpp does the easy cases inline, on
// the same stamps.
//
// A granule that has a race gives at least one finding, but not one for each pair of accesses: a write hides
// those before it. Only the schedule that ran is judged, so a race that another order of taking a lock would
// show is missed.
#pragma once

#include <cstdint>

#include "engine/group.hpp"

namespace gridsan {

enum class AccessKind : std::uint8_t { read, write, atomic_read, atomic_write };

constexpr bool writes(AccessKind kind) {
  return kind == AccessKind::write || kind == AccessKind::atomic_write;
}
constexpr bool is_atomic(AccessKind kind) { return kind >= AccessKind::atomic_read; }

/// Bytes that lie inside their object, and to which the worker holds a ChunkGuard.
struct Access {
  const Object& object;
  std::uint64_t offset;
  std::uint64_t bytes;
  AccessKind kind;
  bool keeps_value = false;  ///< It writes what is there already.
};

/// An access that raced with an earlier one.
struct Race {
  const Access& access;
  std::uint64_t offset;
  Stamp earlier;
  AccessKind earlier_kind;
  enum class Excuse : std::uint8_t { none, same_value, volatile_pair, lockstep } excuse;
};

/// Reports what the access races with, and stamps it.
void check_races(const Actor& actor, const Access& access);

}  // namespace gridsan
