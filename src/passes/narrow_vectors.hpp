#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Narrows vector loads and stores to the lanes that the source names. Clang emits `p->x = 1` as a load,
/// an insertion and a store of the whole vector, and moves three lanes as four, which would give false
/// races and overruns.
/// Needs: the patterns as Clang emits them, so run it before inlining; and the tag `source`.
void narrow_vectors(llvm::Function& function);

}  // namespace gridsan
