#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Leaves one form for each way to touch memory: loads and stores of scalars and vectors, the `atomic` and
/// `fence` intrinsics, and `forget`. Copies and fills become loads and stores, in loops if they are long.
/// Needs: locals promoted, which is easier while a copy is in one piece.
void simplify_accesses(llvm::Function& step);

}  // namespace gridsan
