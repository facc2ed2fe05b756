#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

#include <optional>

namespace gridsan {

/// The blocks that are entered by one edge of a branch alone, and that all lead on to one other block.
struct BranchSide {
  llvm::BasicBlock* head;  ///< Ends with the branch.
  llvm::BasicBlock* first;
  llvm::BasicBlock* join;
  llvm::SmallPtrSet<llvm::BasicBlock*, 8> blocks;
};

std::optional<BranchSide> side_of(llvm::BranchInst& branch, unsigned successor,
                                  const llvm::DominatorTree& tree);

}  // namespace gridsan
