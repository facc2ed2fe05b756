// Findings about what a value is.
#pragma once

#include <cstdint>

#include "engine/group.hpp"

namespace gridsan {

/// An undefined value decides something at the actor's site, or is stored to global memory there. Its origin
/// gives the kind of finding: memory that was never written, a division by zero, or a lane that took no part.
void report_use(const Actor& actor, Origin origin);

Finding describe_narrowing(const Actor& actor, std::uint64_t value);

/// Of a trap, a bad call, or of something unsupported.
Finding describe_halt(const Actor& actor);

}  // namespace gridsan
