#include "ir/liveness.hpp"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

namespace gridsan {

llvm::SmallVector<llvm::BasicBlock*> live_at(const llvm::Instruction& value, const BlockSet& blocks) {
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> seen{value.getParent()};
  llvm::SmallVector<llvm::BasicBlock*> pending;
  for (const llvm::Use& use : value.uses()) pending.push_back(needed_at(use)->getParent());
  llvm::SmallVector<llvm::BasicBlock*> live;
  while (!pending.empty()) {
    llvm::BasicBlock* const block = pending.pop_back_val();
    if (!seen.insert(block).second) continue;
    if (blocks.contains(block)) live.push_back(block);
    llvm::append_range(pending, llvm::predecessors(block));
  }
  return live;
}

llvm::Instruction* needed_at(const llvm::Use& use) {
  const auto* const phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
  return phi != nullptr ? phi->getIncomingBlock(use)->getTerminator()
                        : llvm::cast<llvm::Instruction>(use.getUser());
}

}  // namespace gridsan
