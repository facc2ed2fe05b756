#include "passes/branch_sides.hpp"

#include <llvm/IR/CFG.h>

namespace gridsan {

std::optional<BranchSide> side_of(llvm::BranchInst& branch, unsigned successor,
                                  const llvm::DominatorTree& tree) {
  BranchSide side{.head = branch.getParent(), .first = branch.getSuccessor(successor), .join = nullptr};
  if (side.first->getSinglePredecessor() != side.head) return std::nullopt;
  llvm::SmallVector<llvm::BasicBlock*> blocks;
  tree.getDescendants(side.first, blocks);
  side.blocks.insert_range(blocks);
  for (llvm::BasicBlock* block : blocks) {
    if (llvm::isa<llvm::ReturnInst>(block->getTerminator())) return std::nullopt;
    for (llvm::BasicBlock* next : llvm::successors(block)) {
      if (side.blocks.contains(next)) continue;
      if (side.join != nullptr && side.join != next) return std::nullopt;
      side.join = next;
    }
  }
  return side.join != nullptr ? std::optional(std::move(side)) : std::nullopt;
}

}  // namespace gridsan
