#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Instruction.h>

namespace gridsan {

using BlockSet = llvm::SmallPtrSet<llvm::BasicBlock*, 16>;

/// Those of `blocks` at whose start `value` is live.
llvm::SmallVector<llvm::BasicBlock*> live_at(const llvm::Instruction& value, const BlockSet& blocks);

/// The instruction before which a use needs its value: for a phi, the jump to it.
llvm::Instruction* needed_at(const llvm::Use& use);

}  // namespace gridsan
