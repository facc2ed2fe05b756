#pragma once

namespace llvm {
class Module;
}

namespace gridsan::opencl {

/// Takes out of Clang's IR what is peculiar to OpenCL.
/// Leaves: each kernel as one plain function under its own name; printf as the intrinsic; and no attribute by
///   which a declaration promises what a function does, since nothing has checked that promise.
void normalize(llvm::Module& module);

}  // namespace gridsan::opencl
