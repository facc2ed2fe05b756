#pragma once

#include <string>
#include <string_view>

#include "profiles/device_profile.hpp"

namespace gridsan {

/// Loads a profile with some of its settings replaced. `overrides` is written like a profile's file. Throws
/// ProfileError.
DeviceProfile load_profile(const std::string& name_or_path, std::string_view overrides);

}  // namespace gridsan
