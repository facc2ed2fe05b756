#pragma once

#include <string>

#include "cli/options.hpp"
#include "cli/supervisor.hpp"

namespace gridsan {

/// Builds the sources into an executable in `folder`, and gives its path. The compiler's diagnostics go to
/// standard error. Throws InputError or Interrupted.
std::string build_host_program(const RunOptions& options, const std::string& folder, Supervisor& supervisor);

}  // namespace gridsan
