// The copies of the step function that wide code is made from. In them, `unreachable` means giving up, and a
// branch that would only lead there is a `require`.
#pragma once

#include <cstdint>

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// A copy that gives up wherever `step` would call the engine. Each `if` with an `else` has become two
/// without.
llvm::Function& strip_slow_paths(llvm::Function& step);

/// A copy of such a copy that has only this region in it.
llvm::Function& isolate_region(llvm::Function& stripped, std::uint32_t region);

bool always_gives_up(const llvm::Function& stripped);

}  // namespace gridsan
