#pragma once

namespace llvm {
class BasicBlock;
class Function;
}  // namespace llvm

namespace gridsan {

/// Has each store after which the code can still get to `gives_up` save what it replaces in the undo log.
/// Needs: the group as the first argument, and no phi in `gives_up`.
/// Leaves: its locals in registers.
void log_stores(llvm::Function& wide, llvm::BasicBlock& gives_up);

}  // namespace gridsan
