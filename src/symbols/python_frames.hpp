// The script line behind a call, where the host program is a Python interpreter.
#pragma once

#include <optional>

#include "findings/finding.hpp"

namespace gridsan {

/// This thread's innermost Python frame outside the standard library and installed packages. Nothing if
/// there is none, or if looking would mean waiting for the interpreter's lock behind another thread.
std::optional<Location> python_caller();

}  // namespace gridsan
