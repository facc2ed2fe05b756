#pragma once

#include <vector>

#include "explain/explanation.hpp"

namespace gridsan {

/// Up to three launches near the question's that `judge` passes: with the grid rounded up to whole groups,
/// with the same grid, and with the grid rounded down. Each has the nearest group size that works. Where the
/// grid's shape is at fault, it is laid out in one dimension. There are none if no shape can help.
std::vector<LaunchShape> nearest_launches(const Question& question, const DeviceProfile& device);

}  // namespace gridsan
