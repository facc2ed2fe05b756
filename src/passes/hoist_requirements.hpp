#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Moves out of each loop the `require` markers and the arithmetic that every lap would repeat. That is sound
/// although the loop may make no lap, since wide code may always give up.
/// Needs: a function from `strip_slow_paths`.
void hoist_requirements(llvm::Function& stripped);

}  // namespace gridsan
