#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Makes an object of each local that is still in memory, and of each pointer in the argument block.
/// Needs: locals promoted and accesses simplified.
/// Leaves: no `alloca`; the kernel's needs in `info.resources`. A thread's frame starts with three stretches
///   of `private_bytes`: its variables, their undefined bits, and their origins.
void name_objects(llvm::Function& step, const KernelSignature& kernel, KernelInfo& info);

}  // namespace gridsan
