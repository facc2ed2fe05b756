#pragma once

#include "abi/signature.hpp"

namespace llvm {
class Function;
}

namespace gridsan::cuda {

/// Sizes come from the code, and names and types from its debug information.
KernelSignature describe_kernel(const llvm::Function& kernel);

}  // namespace gridsan::cuda
