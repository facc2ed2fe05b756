// The options of clBuildProgram, and what they mean to Clang.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "frontend/opencl/compile.hpp"

namespace gridsan::opencl {

struct Options {
  /// For `clang -cc1`: the language, the device's extensions, macros, include paths and warnings.
  /// Nothing here optimises.
  std::vector<std::string> clang_arguments;
  bool allows_non_uniform_groups = false;
};

/// Ends a build. The message is a line of its log.
struct OptionError : std::runtime_error {
  OptionError(BuildStatus status, const std::string& message) : runtime_error(message), status(status) {}
  BuildStatus status;
};

/// Throws OptionError.
Options parse_options(std::span<const std::string> words, const Target& target);

}  // namespace gridsan::opencl
