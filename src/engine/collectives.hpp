#pragma once

#include <cstdint>
#include <span>

#include "engine/group.hpp"

namespace gridsan {

/// Puts into the mailbox of each of `members` its result. They are at one collective, in order, and their
/// team is the threads in [first, end). A value from a thread that is no member is undefined, so it is
/// reported if it is used.
void run_collective(Group& group, std::span<const std::uint32_t> members, std::uint32_t first,
                    std::uint32_t end);

}  // namespace gridsan
