// `--break`: findings stop the program in its debugger.
#pragma once

#include <memory>

#include "findings/finding.hpp"
#include "runtime/settings.hpp"

namespace gridsan {

/// Prints each new defect that is not suppressed, and stops there if a debugger is attached. A kernel is
/// stopped by the engine, which asks first; for any other finding, this traps on the host's stack. All
/// findings go on to `next`, which must outlive it. Throws InputError.
std::unique_ptr<FindingSink> make_breaking_sink(const Settings& settings, FindingSink& next);

}  // namespace gridsan
