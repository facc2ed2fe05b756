#pragma once

#include <functional>
#include <string_view>

#include "frontend/opencl/compile.hpp"

namespace gridsan::opencl {

/// Gives what `build` gave the last time that it had these `inputs`, or else calls it. It remembers only a
/// build that went well with nothing to say.
BuildResult remembered(std::string_view inputs, const std::function<BuildResult()>& build);

}  // namespace gridsan::opencl
