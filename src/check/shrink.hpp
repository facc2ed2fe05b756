#pragma once

#include "check/replayer.hpp"

namespace gridsan {

/// Looks for a smaller launch that still shows `finding`, as gravely, and with no new error beside it: fewer
/// groups and threads, numbers nearer zero, plainer contents, and arrays that just fit. No group goes below
/// `least_size`. The first replay must show the finding, and so does the result.
Replay shrink(Replayer& replayer, Replay replay, const Finding& finding, const Dim3& least_size);

}  // namespace gridsan
