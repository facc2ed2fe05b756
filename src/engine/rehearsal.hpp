#pragma once

#include <bitset>
#include <cstdint>
#include <map>

#include "engine/race_detector.hpp"

namespace gridsan {

/// What a group would do, were it part of a launch.
struct Rehearsal {
  /// For a storage, the byte from which writes are of interest, and the first of those that was written.
  struct Tail {
    std::uint64_t start;
    std::optional<std::uint64_t> first_written;
    SiteId site = 0;
  };

  std::map<const Storage*, Tail> tails;
  bool has_read_memory = false;
  int patience = 256;  ///< Refuellings, after which it is given up.
  /// What a thread does after a bad access shows nothing.
  std::bitset<std::size_t{1} << Stamp::thread_bits> faulted;

  void note(const Actor& actor, const Access& access, bool is_fault) {
    if (is_fault) faulted.set(actor.thread);
    if (faulted[actor.thread] || access.object.use == nullptr) return;
    has_read_memory |= access.kind == AccessKind::read && access.object.space == Space::global;
    const auto tail = tails.find(access.object.use->storage.get());
    const std::uint64_t offset = access.object.storage_offset + access.offset;
    if (access.kind != AccessKind::write || tail == tails.end() || offset < tail->second.start) return;
    if (offset >= tail->second.first_written.value_or(offset + 1)) return;
    tail->second.first_written = offset;
    tail->second.site = actor.site_id;
  }
};

}  // namespace gridsan
