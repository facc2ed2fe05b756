#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Lets a local vector live in a register although it is subscripted through a pointer, as Metal's are. An
/// index that is picked from the vector `<0, 1, ... N-1>` names one of N lanes, so the access becomes one of
/// all N, with the extraction or insertion of a lane. That checks the index as the picking did.
/// Needs: the address known to lie at a constant place in a local; others stay as they are.
/// Returns whether anything changed.
bool index_lanes(llvm::Function& step);

}  // namespace gridsan
