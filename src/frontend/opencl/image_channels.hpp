#pragma once

#include "abi/signature.hpp"

namespace llvm {
class Function;
}

namespace gridsan::opencl {

/// Gives each image parameter four channels of the type that the kernel, or a function that it calls, reads
/// or writes: float, if it does neither.
/// Needs: the program's units linked, so that callees have bodies.
void infer_image_channels(const llvm::Function& code, KernelSignature& kernel);

}  // namespace gridsan::opencl
