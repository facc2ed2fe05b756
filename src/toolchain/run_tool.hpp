#pragma once

#include <functional>
#include <string>

#include "support/words.hpp"

namespace gridsan {

/// Runs a compiler or a linker to its end, and tells whether it has succeeded. Its standard error goes to
/// `log`, if that names a file. What it throws, as when the user interrupts, passes through the whole layer.
using RunTool = std::function<bool(const Words& command, const std::string& log)>;

}  // namespace gridsan
