// What every front end needs to link modules and hand them on.
#pragma once

#include <string>

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace gridsan {

/// Appends the context's diagnostics to `log` from now on. Otherwise, an error of the linker ends the
/// process.
void log_diagnostics(llvm::LLVMContext& context, std::string& log);

std::string bitcode_of(const llvm::Module& module);

}  // namespace gridsan
