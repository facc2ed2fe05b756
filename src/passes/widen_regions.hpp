// Makes wide code (abi/wide.hpp) from the checked step function, in these steps:
// - strip_slow_paths: every way to the engine becomes giving up, and with that the shadow values fold away.
// - hoist_requirements: what a loop would test on every lap is tested before it.
// - LaneShapes: which values are the same in all lanes, or grow by a constant, and which branches get masks.
// - widen: the same control flow, with a vector for each value that differs. wide_accesses has its accesses.
// - log_stores: each store that may have to be undone first saves what it replaces.
#pragma once

#include <string>
#include <vector>

#include "passes/split_regions.hpp"
#include "passes/widen.hpp"

namespace gridsan {

/// Gives the name of each region's WideFunction, or none where it has none. Leaves `step` as it is.
std::vector<std::string> widen_regions(llvm::Function& step, const SplitStep& split,
                                       const WideContext& context);

}  // namespace gridsan
