#pragma once

#include <cstdint>

#include "engine/group.hpp"

namespace gridsan {

/// A kernel's printf, with its arguments in the group's operands. Returns whether it went well.
bool print(const Actor& actor, std::uint64_t format_address);

/// Prints what the threads of a group that has ended have not flushed.
void close_streams(Group& group);

}  // namespace gridsan
