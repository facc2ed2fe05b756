#pragma once

namespace llvm {
class Module;
}

namespace gridsan::cuda {

/// Makes relaxed the atomics that Clang emits as sequentially consistent for atomicAdd and its kin.
/// Needs: a module as Clang made it, since nothing else tells those from atomics that do order memory.
void relax_atomics(llvm::Module& module);

/// Turns calls of NVVM's intrinsics and of the C library into calls of builtins, and links those in.
/// Leaves: as it was, whatever has no builtin.
void lower_calls(llvm::Module& module);

}  // namespace gridsan::cuda
