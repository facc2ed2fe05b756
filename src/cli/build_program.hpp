#pragma once

#include <string>

#include "cli/options.hpp"
#include "cli/scratch_folder.hpp"
#include "cli/supervisor.hpp"

namespace gridsan {

/// Builds the sources of `gridsan run`, and gives the executable's path in `scratch`. Throws InputError or
/// Interrupted.
std::string build_program(const RunOptions& options, Supervisor& supervisor, const ScratchFolder& scratch);

}  // namespace gridsan
