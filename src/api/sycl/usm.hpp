// What a pointer leads to.
#pragma once

#include <cstdint>
#include <string_view>
#include <sycl/detail/commands.hpp>

#include "api/sycl/call.hpp"

namespace sycl::detail {

struct Region {
  gridsan::Place place;
  std::uint64_t bytes = 0;  ///< How many of the box's can be reached.
};

/// Reports a box that is null, freed, or not inside its memory. `what` names it.
Region resolve(const char* call, const Box& box, std::string_view what);

/// From now on, reports it when the host follows a device pointer or uses freed USM.
void watch_faults();

}  // namespace sycl::detail
