#pragma once

#include "abi/signature.hpp"
#include "frontend/metal/kernel_plan.hpp"

namespace llvm {
class Module;
}

namespace gridsan::metal {

class Constants;

/// Adds the function that a launch calls: it takes the parameters of the signature that this returns, asks
/// for the ids, puts the kernel's own arguments together, and calls it. Needs: the kernel's constants
/// settled.
KernelSignature make_entry(llvm::Module& module, const KernelPlan& plan, const Constants& constants);

}  // namespace gridsan::metal
