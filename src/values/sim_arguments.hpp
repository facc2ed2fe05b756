// From the arguments of a `.sim` file to what a kernel is called with, and back to Oclgrind's output.
#pragma once

#include <string>

#include "values/arguments.hpp"
#include "values/sim_file.hpp"

namespace gridsan {

/// Throws InputError, which gives the line and the parameter.
BoundArguments bind_sim_arguments(const KernelSignature& kernel, const SimFile& sim, Device& device);

/// The buffers that are marked `dump`, as oclgrind-kernel prints them. A value never written is `?`.
std::string format_dumps(const KernelSignature& kernel, const SimFile& sim, const BoundArguments& bound);

}  // namespace gridsan
