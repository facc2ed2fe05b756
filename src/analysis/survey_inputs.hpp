#pragma once

#include "analysis/kernel_graph.hpp"

namespace gridsan {

/// Finds what a kernel reads of its launch, and what it does with each argument. No proof rests on more of
/// this than the axes: the rest only guides the choice of launches, and of what to blame on them.
KernelFacts survey_inputs(const KernelGraph& graph);

}  // namespace gridsan
