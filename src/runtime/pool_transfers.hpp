// Holds copies and fills to the blocks of memory pools.
#pragma once

#include <vector>

#include "engine/pool_marks.hpp"
#include "runtime/commands.hpp"
#include "runtime/turn.hpp"

namespace gridsan {

/// Gives a finding for each side that leaves the block which it starts in, and cuts the command down to what
/// fits. A side that covers a whole pool is that pool's own work. Other commands are left as they are.
std::vector<Finding> fit_to_pools(Command& command, const PoolMarks& marks, const Submission& submission);

}  // namespace gridsan
