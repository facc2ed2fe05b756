#pragma once

namespace llvm {
class Module;
}

namespace gridsan::cuda {

/// Gives instructions the meaning that they have on a device, where Clang's is another.
/// Needs: a module as Clang made it, since nothing else tells its instructions from those of builtins.
/// Leaves: relaxed, the atomics that Clang makes sequentially consistent for atomicAdd and its kin; and
/// shifts
///   that lose every bit if their count is the width or more, on which `(1 << lanes) - 1` relies.
void settle_meaning(llvm::Module& module);

}  // namespace gridsan::cuda
