// `--subgroup-size`, which replaces that of the device's profile.
#pragma once

#include <cstdint>

#include "cli/options.hpp"

namespace gridsan {

inline constexpr const char* subgroup_size_option = "--subgroup-size";

/// Throws InputError.
void choose_subgroup_size(std::uint64_t lanes, CheckOptions& options);

}  // namespace gridsan
