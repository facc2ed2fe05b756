#include "cli/subgroup_size.hpp"

#include <fmt/core.h>

#include <bit>

#include "abi/geometry.hpp"
#include "support/input_error.hpp"

namespace gridsan {

void choose_subgroup_size(std::uint64_t lanes, CheckOptions& options) {
  if (!std::has_single_bit(lanes) || lanes > max_subgroup_lanes)
    throw InputError(fmt::format("`{}` is no power of two up to {}", lanes, max_subgroup_lanes));
  options.settings.device_overrides += fmt::format("launch.subgroup_size = {}\n", lanes);
  append(options.oclgrind_words, {subgroup_size_option, fmt::format("{}", lanes)});
}

}  // namespace gridsan
