// Makes one library of libclc's arithmetic and our own builtins.
#pragma once

#include <llvm/IR/Module.h>

namespace gridsan::opencl {

/// Marks libclc's arithmetic as pure. Its other functions get the prefix `libclc_`, which frees their names
/// for ours; a pure builtin may still call them.
void adopt_libclc(llvm::Module& libclc);

/// Needs: our builtins linked into the adopted libclc.
/// Leaves: pure functions that call only pure ones and never yield poison from a conversion; external linkage
///   on just the builtins that programs may call; and no attribute that assumes an operand to be defined.
void finish_library(llvm::Module& library);

}  // namespace gridsan::opencl
