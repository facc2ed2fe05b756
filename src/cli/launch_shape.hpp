// Works out the sizes of a launch at one point of a sweep. Each function notes the options that it has read,
// with their values, in `words`, and throws InputError.
#pragma once

#include <cstdint>
#include <string>

#include "cli/options.hpp"
#include "profiles/launch_validator.hpp"

namespace gridsan {

LaunchShape read_shape(const LaunchOptions& options, const KernelSignature& kernel, const Bindings& point,
                       Words& words);

std::uint64_t read_shared_bytes(const std::string& text, const Bindings& point, Words& words);

}  // namespace gridsan
