// Joins `check` to the command line: pins come from it, and each launch that is found goes back to it.
#pragma once

#include "check/target.hpp"
#include "cli/options.hpp"

namespace gridsan {

class Recorder;

/// What all the kernels of one command share.
struct CheckContext {
  Pins pins;
  std::string inputs_folder;
  const Recorder& recorder;
};

/// Throws InputError.
Pins read_pins(const LaunchOptions& options);

/// `file` says how the module was built, and its `kernel` what to call this one in a command. All must
/// outlive the target.
Target make_target(const KernelModule& module, std::size_t kernel, const ApiRules& api,
                   const LaunchOptions& file, const CheckContext& context);

}  // namespace gridsan
