// Makes one library of libclc's arithmetic and our own builtins.
#pragma once

#include <llvm/IR/Module.h>

namespace gridsan {

/// Marks libclc's arithmetic as pure. Its functions that take a pointer, or that `ours` defines too, get the
/// prefix `libclc_`: programs cannot call those, but a pure builtin may.
void adopt_libclc(llvm::Module& libclc, const llvm::Module& ours);

/// Needs: our builtins linked into the adopted libclc.
/// Leaves: pure functions that call only pure ones and never yield poison from a conversion; external linkage
///   on just the builtins that programs may call; and no attribute that assumes an operand to be defined.
void finish_library(llvm::Module& library);

}  // namespace gridsan
