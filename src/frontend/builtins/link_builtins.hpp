#pragma once

#include <string_view>

namespace llvm {
class Module;
}

namespace gridsan {

/// C's printf has no builtin: a front end gives its declaration this name.
inline constexpr const char* printf_intrinsic = "__gridsan_printf";

/// Whether there is a builtin with this name in its source.
bool has_builtin(std::string_view name);

/// Defines each builtin that the module declares, and those that they call. Other declarations stay.
void link_builtins(llvm::Module& module);

}  // namespace gridsan
