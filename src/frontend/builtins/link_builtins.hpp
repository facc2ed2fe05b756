#pragma once

#include <string_view>

namespace llvm {
class Module;
}

namespace gridsan {

/// Whether there is a builtin with this name in its source.
bool has_builtin(std::string_view name);

/// Defines each builtin that the module declares, and those that they call. Other declarations stay.
void link_builtins(llvm::Module& module);

}  // namespace gridsan
