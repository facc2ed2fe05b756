// A .metal file on the command line.
#pragma once

#include "cli/options.hpp"
#include "ir/kernel_module.hpp"
#include "support/input_error.hpp"

namespace gridsan {

/// The kernel is valid, but takes something that gridsan cannot give it. Each line names one such thing.
class UnsupportedKernel : public InputError {
 public:
  using InputError::InputError;
};

/// A module with the one kernel that the options ask for, and with their function constants. `flags` are the
/// compiler's. Prints its diagnostics on standard error. Throws InputError.
KernelModule build_metal_file(const LaunchOptions& options, const Words& flags);

}  // namespace gridsan
