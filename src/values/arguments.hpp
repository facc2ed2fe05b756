// From `--arg NAME=VALUE` to what a kernel is called with.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/device.hpp"
#include "values/device_array.hpp"

namespace gridsan {

/// The VALUE for each parameter, in the kernel's order. Throws InputError unless each has exactly one.
std::vector<std::string> match_arguments(const KernelSignature& kernel,
                                         const std::vector<std::string>& given);

/// Writes one value from the list of its numbers, where `true` and `false` are 1 and 0. Returns the list with
/// its expressions worked out. Throws InputError.
std::string write_numbers(std::string_view list, const Bindings& names, const ValueLayout& layout,
                          std::byte* bytes);

struct BoundArguments {
  Arguments arguments;
  std::map<std::string, DeviceArray> arrays;
  std::vector<std::string> spellings;  ///< Each `NAME=VALUE`, with its expressions worked out.
};

/// Throws InputError, which names the parameter and its type, and shows a form that works.
BoundArguments bind_arguments(const KernelSignature& kernel, const std::vector<std::string>& values,
                              const Bindings& names, Device& device);

/// Does after a launch what a host program would, since it is then that a launch which falls short shows.
void read_back(const BoundArguments& bound, Device& device);

}  // namespace gridsan
