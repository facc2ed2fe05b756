#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Puts the checks in, and turns every intrinsic into plain code or a call of the engine.
/// Needs: cuts placed, stamps chosen, and behaviour defined.
/// Leaves: a prologue as the entry block, and no marker but `stop`. It is now safe to optimise.
void instrument(llvm::Function& step, const Variant& variant, KernelInfo& info);

}  // namespace gridsan
