#include "passes/loop_shape.hpp"

#include <llvm/ADT/SetVector.h>

#include "abi/intrinsics.h"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

using Slice = llvm::SetVector<const llvm::Instruction*>;

bool is_arithmetic(const llvm::Instruction& instruction) {
  const Intrinsic intrinsic = intrinsic_of(&instruction);
  return !instruction.mayReadOrWriteMemory() || is_arithmetic_call(&instruction) ||
         intrinsic == Intrinsic::query || intrinsic == Intrinsic::read;
}

bool polls(const llvm::Instruction& instruction) {
  return !instruction.use_empty() &&
         (instruction.isVolatile() || intrinsic_of(&instruction) == Intrinsic::atomic);
}

/// The instructions in the loop that the branches of `blocks` take their values from.
Slice deciding(llvm::ArrayRef<llvm::BasicBlock*> blocks, const llvm::Loop& loop) {
  Slice slice;
  for (const llvm::BasicBlock* block : blocks) slice.insert(block->getTerminator());
  for (std::size_t next = 0; next < slice.size(); ++next) {
    for (const llvm::Value* operand : slice[next]->operands()) {
      const auto* const source = llvm::dyn_cast<llvm::Instruction>(operand);
      if (source != nullptr && loop.contains(source)) slice.insert(source);
    }
  }
  return slice;
}

bool is_carried(const llvm::Instruction* instruction, const llvm::Loop& loop) {
  return llvm::isa<llvm::PHINode>(instruction) && instruction->getParent() == loop.getHeader();
}

/// Each lap tests every way out, and by arithmetic alone.
bool is_counted(const llvm::Loop& loop, const llvm::DominatorTree& tree) {
  llvm::SmallVector<llvm::BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  const auto is_on_every_lap = [&](const llvm::BasicBlock* block) {
    return tree.dominates(block, loop.getLoopLatch());
  };
  return !exiting.empty() && llvm::all_of(exiting, is_on_every_lap) &&
         llvm::all_of(deciding(exiting, loop), [&](const llvm::Instruction* source) {
           return llvm::isa<llvm::PHINode>(source) ? is_carried(source, loop) : is_arithmetic(*source);
         });
}

}  // namespace

bool is_wait_loop(const llvm::Loop& loop, const llvm::DominatorTree& tree) {
  if (llvm::none_of(deciding(loop.getBlocks(), loop),
                    [&](const auto* source) { return is_carried(source, loop); }))
    return true;
  const bool has_poll =
      llvm::any_of(loop.blocks(), [](const auto* block) { return llvm::any_of(*block, polls); });
  return has_poll && !is_counted(loop, tree);
}

bool steers(const llvm::PHINode& carried, const llvm::Loop& loop) {
  Slice affected;
  affected.insert(&carried);
  for (std::size_t next = 0; next < affected.size(); ++next) {
    if (affected[next]->isTerminator() || !is_arithmetic(*affected[next])) return true;
    for (const llvm::User* user : affected[next]->users())
      if (loop.contains(llvm::cast<llvm::Instruction>(user)))
        affected.insert(llvm::cast<llvm::Instruction>(user));
  }
  return false;
}

}  // namespace gridsan
