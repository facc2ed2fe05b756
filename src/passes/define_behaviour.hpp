#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Gives a fixed result, as a GPU does, wherever LLVM would have poison: an optimiser may turn poison into
/// anything, even an access that skips its check. Conversions to integers saturate, and undefined constants
/// are zero.
/// Cannot: do divisions and lane indices, which are checked, so `instrument` makes those safe.
void define_behaviour(llvm::Function& function);

}  // namespace gridsan
