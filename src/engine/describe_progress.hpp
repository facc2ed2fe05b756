// Findings about threads that do not meet, or do not end.
#pragma once

#include <cstdint>

#include "engine/group.hpp"

namespace gridsan {

/// The threads in [first, end) should all be at `stop`.
void report_divergence(Group& group, std::uint32_t first, std::uint32_t end, Stop stop);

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
