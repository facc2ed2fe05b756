#pragma once

#include "abi/signature.hpp"
#include "frontend/sycl/compile.hpp"

namespace llvm {
class Function;
}

namespace gridsan::sycl {

struct KernelDescription {
  KernelSignature signature;
  KernelTraits traits;
};

/// Reads the debug information of an instance of `kernel_entry`, and the marks of what that calls.
KernelDescription describe_kernel(const llvm::Function& entry);

}  // namespace gridsan::sycl
