#pragma once

#include <string>

namespace gridsan {

/// Passes on what a run of Clang has said of `source`, or in place of a crash dump its likely cause. Throws
/// InputError, which ends with `advice`, unless the run has succeeded.
void conclude_compile(bool has_succeeded, const std::string& log, const std::string& source,
                      const std::string& advice = {});

}  // namespace gridsan
