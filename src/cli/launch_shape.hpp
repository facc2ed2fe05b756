// Works out the sizes of a launch at one point of a sweep. Each function throws InputError.
#pragma once

#include <cstdint>
#include <string>

#include "cli/options.hpp"
#include "profiles/launch_validator.hpp"

namespace gridsan {

struct Sides {
  Dim3 size{1, 1, 1};
  std::uint32_t given = 0;
};

Sides read_sides(const char* option, const std::string& text, const Bindings& point);

// These note the options that they have read, with their values, in `words`.

LaunchShape read_shape(const LaunchOptions& options, const KernelSignature& kernel, const Bindings& point,
                       Words& words);

std::uint64_t read_shared_bytes(const std::string& text, const Bindings& point, Words& words);

}  // namespace gridsan
