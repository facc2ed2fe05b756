#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Moves into registers the locals whose every access is provably inside them, and folds constants. No other
/// access is moved, merged or deleted.
/// Needs: calls inlined, and the marks of `mark_source`.
/// Leaves: an `unwritten` marker for each value that comes from an unset variable, and a `read` marker where
///   an expression may read one.
void promote_locals(llvm::Function& step, KernelInfo& info);

}  // namespace gridsan
