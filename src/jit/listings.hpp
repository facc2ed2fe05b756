#pragma once

#include "ir/kernel_module.hpp"

namespace llvm {
class Module;
}  // namespace llvm

namespace gridsan {

/// Gives each of the user's files, in the debug information, a folder where a debugger finds the text that
/// was compiled. That is the current one if it has that text, and otherwise one in the cache, with a copy:
/// programs often build their kernels from strings. With no cache, those cannot be listed.
void provide_listings(llvm::Module& module, const KernelModule& program);

}  // namespace gridsan
