// `gridsan launch --device all`.
#pragma once

#include "cli/options.hpp"
#include "cli/recorder.hpp"

namespace gridsan {

/// Builds and launches the kernel for each built-in device of its API, and for each subgroup size that the
/// device has. Gives the exit status, findings aside. Throws InputError if none can start, and Interrupted.
int launch_on_every_device(const LaunchOptions& options, Recorder& recorder);

}  // namespace gridsan
