// Tests a launch against the hazards in a device's profile, and words the warnings.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "abi/image.hpp"
#include "findings/finding.hpp"
#include "profiles/device_profile.hpp"
#include "profiles/launch_validator.hpp"

namespace gridsan {

/// A warning for each hazard that the launch meets, valid or not. The caller adds the place and the kernel.
/// `device` must have been loaded for the launch's API.
std::vector<Finding> launch_hazards(const LaunchShape& shape, const KernelResources& needs,
                                    const DeviceProfile& device, const ApiRules& api);

/// The hazard that a read of the texel at `x` meets, or null.
const Hazard* texel_hazard(const ImageLayout& image, std::uint64_t x, const DeviceProfile& device);

/// Adds the message, the notes and the help for that hazard.
void describe_texel_hazard(const Hazard& hazard, const ImageLayout& image, const DeviceProfile& device,
                           Finding& finding);

/// `a launch of over 4294967296 threads`
std::string describe_trigger(const Hazard& hazard);

}  // namespace gridsan
