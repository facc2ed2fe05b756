// A .metal file on the command line.
#pragma once

#include "cli/options.hpp"
#include "findings/finding.hpp"
#include "frontend/metal/compile.hpp"
#include "support/input_error.hpp"

namespace gridsan {

/// The kernel is valid, but takes something that gridsan cannot give it.
struct UnsupportedKernel : InputError {
  explicit UnsupportedKernel(Finding note) : InputError(note.message), finding(std::move(note)) {}

  Finding finding;
};

/// With the template that the options name instantiated. Prints the compiler's diagnostics on standard error.
/// Throws InputError.
std::unique_ptr<metal::Library> open_metal_file(const LaunchOptions& options);

/// Each word is what follows a `--constant`. Throws InputError.
metal::ConstantValues read_constants(const metal::Library& library, const Words& words);

/// A module with the one kernel that the options ask for, and with their function constants. Throws
/// InputError.
KernelModule build_metal_file(const LaunchOptions& options);

}  // namespace gridsan
