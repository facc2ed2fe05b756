#pragma once

namespace llvm {
class Module;
}

namespace gridsan::opencl {

/// Defines each builtin that the module declares, and those that they call. Other declarations stay.
void link_builtins(llvm::Module& module);

}  // namespace gridsan::opencl
