#pragma once

#include <string>
#include <string_view>

namespace gridsan {

/// The full path of a file or folder that comes with gridsan, such as `include/cuda`. Throws InputError if it
/// is missing.
std::string installed(std::string_view part);

}  // namespace gridsan
