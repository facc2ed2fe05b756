#pragma once

namespace llvm {
class Module;
}

namespace gridsan::cuda {

/// Turns calls of NVVM's intrinsics and of the C library into calls of builtins, and links those in.
/// Leaves: as it was, whatever has no builtin.
void lower_calls(llvm::Module& module);

}  // namespace gridsan::cuda
