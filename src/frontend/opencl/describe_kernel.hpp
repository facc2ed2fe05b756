#pragma once

#include "abi/signature.hpp"

namespace clang {
class FunctionDecl;
}

namespace gridsan::opencl {

/// All of a signature that the kernel's declaration tells. Whether groups may be non-uniform, and the channel
/// types of images, are known only once the program is linked.
KernelSignature describe_kernel(const clang::FunctionDecl& kernel);

}  // namespace gridsan::opencl
