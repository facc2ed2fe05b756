// Metal's `simd_` and `quad_` functions, which its older GPU families lack.
#pragma once

#include <optional>

#include "engine/engine.hpp"

namespace gridsan {

/// An `invalid-launch` if the kernel calls one that the device lacks.
std::optional<Finding> check_lane_functions(const LaunchRequest& request, const DeviceProfile& device,
                                            const ApiRules& api);

}  // namespace gridsan
