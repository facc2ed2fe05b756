// Findings about threads that do not meet, or do not end.
#pragma once

#include <cstdint>

#include "engine/group.hpp"

namespace gridsan {

/// The threads in [first, end) should all be at `stop`.
void report_divergence(Group& group, std::uint32_t first, std::uint32_t end, Stop stop);

/// All the threads that have not left the kernel are at a barrier. Whether that is an error depends on the
/// device.
void report_early_exit(Group& group, Stop stop);

/// The actor's mask names the thread `absent`, which is still running but will not make the same call.
void report_absent_lanes(const Actor& actor, std::uint64_t mask, std::uint32_t absent);
/// The actor is the first of `count` lanes that make a call whose mask does not name them.
void report_unnamed_callers(const Actor& actor, std::uint64_t mask, std::uint32_t count);

/// The actor passes other operands to a collective call than the thread `first` does.
void report_unequal_operands(const Actor& actor, std::uint32_t first);

void report_copy_not_awaited(const Actor& copier);

struct Residency {
  std::uint32_t room;
  std::uint64_t not_started;
};

/// The group is one of those that are proven to be stuck.
void report_deadlock(Group& group, Residency residency);

Finding describe_timeout(const Actor& actor);

}  // namespace gridsan
