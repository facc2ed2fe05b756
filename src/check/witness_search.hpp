// Looks for launches in which threads really part at the barriers that are not proved: first those that the
// solver suggests, and then a few small ones, which cover what it cannot follow.
#pragma once

#include "analysis/kernel_analysis.hpp"
#include "check/replayer.hpp"

namespace gridsan {

/// Each finding is as small as it could be made, and has its command. `on_found` is told of each at once.
void search_witnesses(Replayer& replayer, KernelAnalysis& analysis, const LaunchLimits& limits,
                      const Proof& proof, const std::function<void(Finding)>& on_found);

/// Adds the condition that splits the threads, and the way from a thread's id to it.
void explain_split(Finding& finding, const Doubt& doubt, const Replayer& replayer);

}  // namespace gridsan
