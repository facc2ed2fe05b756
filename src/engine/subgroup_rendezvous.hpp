// Decides which lanes of a subgroup can go on from the subgroup operations where they wait, and carries those
// out. The earliest in program order goes first, so that lanes reconverge.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/group.hpp"

namespace gridsan {

/// Adds to `released` the lanes in [first, end) that go on. Lanes that wait for one which can never come are
/// reported, and go on too.
void meet_in_subgroup(Group& group, std::uint32_t first, std::uint32_t end,
                      std::vector<std::uint32_t>& released);

}  // namespace gridsan
