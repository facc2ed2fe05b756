#pragma once

#include <string>
#include <vector>

#include "passes/split_regions.hpp"

namespace gridsan {

/// Makes of each region a loop over the threads that wait at its start. Regions that overlap share one loop,
/// with a switch in it. Gives the name of each one's RegionFunction, or none if no thread can reach it.
/// Leaves: the step function gone.
std::vector<std::string> loop_over_threads(llvm::Function& step, const SplitStep& split);

}  // namespace gridsan
