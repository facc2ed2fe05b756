// The keys of a profile, and what each sets.
#pragma once

#include <string>
#include <string_view>

#include "profiles/device_profile.hpp"
#include "profiles/profile_file.hpp"

namespace gridsan {

/// True for a key that a table of an API can set anew, as `[metal.memory]` does for `memory.shared`.
bool is_limit(std::string_view key);

/// `settings` include those of the base. `path` is for messages. Throws ProfileError.
DeviceProfile read_profile(const ProfileSettings& settings, const std::string& path);

}  // namespace gridsan
