#include "passes/hoist_requirements.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

void hoist_from(llvm::BasicBlock& block, const llvm::Loop& loop) {
  for (llvm::Instruction* each : llvm::to_vector(llvm::make_pointer_range(block))) {
    llvm::Instruction& instruction = *each;
    bool changed = false;
    if (intrinsic_of(&instruction) != Intrinsic::require)
      loop.makeLoopInvariant(&instruction, changed);
    else if (loop.isLoopInvariant(instruction.getOperand(0)))
      instruction.moveBefore(loop.getLoopPreheader()->getTerminator()->getIterator());
  }
}

}  // namespace

void hoist_requirements(llvm::Function& stripped) {
  const llvm::DominatorTree tree(stripped);
  const llvm::LoopInfo loops(tree);
  const auto outer_first = loops.getLoopsInPreorder();
  for (const llvm::Loop* loop : llvm::reverse(outer_first)) {
    const llvm::BasicBlock* const latch = loop->getLoopLatch();
    const llvm::BasicBlock* const before = loop->getLoopPreheader();
    if (latch == nullptr || before == nullptr || before->isEntryBlock()) continue;
    // A block that every lap passes has no mask but the loop's own.
    for (llvm::BasicBlock* block : loop->blocks())
      if (tree.dominates(block, latch)) hoist_from(*block, *loop);
  }
}

}  // namespace gridsan
