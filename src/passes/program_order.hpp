#pragma once

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>

#include <vector>

namespace gridsan {

/// A topological order of the blocks, but for back edges, in which each loop is in one piece.
inline std::vector<llvm::BasicBlock*> program_order(llvm::Function& function, const llvm::LoopInfo& loops) {
  const llvm::ReversePostOrderTraversal<llvm::Function*> traversal(&function);
  std::vector<llvm::BasicBlock*> blocks(traversal.begin(), traversal.end());
  llvm::DenseMap<const llvm::BasicBlock*, llvm::SmallVector<std::size_t, 4>> keys;
  for (const auto [index, block] : llvm::enumerate(blocks)) {
    const llvm::Loop* loop = loops.getLoopFor(block);
    const bool is_header = loop != nullptr && loop->getHeader() == block;
    if (is_header) loop = loop->getParentLoop();
    auto key = loop != nullptr ? keys.lookup(loop->getHeader()) : llvm::SmallVector<std::size_t, 4>();
    key.push_back(index);
    keys[block] = std::move(key);
  }
  llvm::sort(blocks, [&](const auto* left, const auto* right) { return keys[left] < keys[right]; });
  return blocks;
}

}  // namespace gridsan
