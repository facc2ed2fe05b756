#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Turns all that later passes cannot check into an `unsupported` finding, and traps into `assertion`
/// findings, each given if a thread gets there.
/// Needs: calls inlined, and accesses simplified.
/// Leaves: no `unreachable` without a `halt` marker before it.
void refuse_unknown(llvm::Function& step, KernelInfo& info);

}  // namespace gridsan
