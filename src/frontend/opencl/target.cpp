#include <fmt/core.h>

#include "frontend/opencl/compile.hpp"
#include "profiles/device_profile.hpp"

namespace gridsan::opencl {

Target target_of(const DeviceProfile& device) {
  if (!device.opencl) throw InputError(fmt::format("the profile of {} has no OpenCL", device.name));
  const OpenclSupport& support = *device.opencl;
  Target target{.version = support.device_version,
                .language_versions = support.language_versions,
                .extensions = support.extensions};
  target.extensions.insert(target.extensions.end(), support.features.begin(), support.features.end());
  return target;
}

}  // namespace gridsan::opencl
