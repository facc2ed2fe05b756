#include "passes/strip_slow_paths.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "ir/intrinsics.hpp"
#include "ir/llvm_passes.hpp"
#include "passes/branch_sides.hpp"

namespace gridsan {
namespace {

llvm::Function& copy_of(llvm::Function& function) {
  llvm::ValueToValueMapTy copies;
  return *llvm::CloneFunction(&function, copies);
}

bool gives_up(const llvm::BasicBlock* block) {
  return llvm::isa<llvm::UnreachableInst>(block->getTerminator());
}

/// With a call in it, LLVM does not take the block for one that nothing gets to.
void give_up_in(llvm::BasicBlock& block) {
  llvm::changeToUnreachable(&*block.getFirstNonPHIIt());
  llvm::IRBuilder<> builder(block.getTerminator());
  call_intrinsic(builder, Intrinsic::require, builder.getVoidTy(), builder.getFalse());
}

bool needs_the_engine(const llvm::Instruction& instruction) {
  return llvm::isa<llvm::CallInst>(instruction) && !is_arithmetic_call(&instruction) &&
         intrinsic_of(&instruction) == Intrinsic::none;
}

/// Each part by itself, as one may be uniform or the same in every lap.
void require_parts(llvm::IRBuilder<>& builder, llvm::Value* condition) {
  auto* const both = llvm::dyn_cast<llvm::BinaryOperator>(condition);
  if (both != nullptr && both->getOpcode() == llvm::Instruction::And)
    for (llvm::Value* part : both->operand_values()) require_parts(builder, part);
  else
    call_intrinsic(builder, Intrinsic::require, builder.getVoidTy(), condition);
}

/// Returns whether it has changed the block.
bool give_up_early(llvm::BasicBlock& block) {
  if (llvm::succ_empty(&block) || llvm::none_of(llvm::successors(&block), gives_up)) return false;
  if (llvm::all_of(llvm::successors(&block), gives_up)) {
    give_up_in(block);
    return true;
  }
  auto* const branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
  if (branch == nullptr) return false;
  llvm::IRBuilder<> builder(branch);
  const bool wanted = gives_up(branch->getSuccessor(1));
  llvm::Value* const condition = branch->getCondition();
  require_parts(builder, wanted ? condition : builder.CreateNot(condition));
  branch->setCondition(builder.getInt1(wanted));
  return llvm::ConstantFoldTerminator(&block);
}

/// None of this merges two loads, which would lose their notes.
void prune(llvm::Function& function) {
  for (bool changed = true; changed;) {
    run_llvm_passes(function, "sccp,instsimplify");
    changed = false;
    for (llvm::BasicBlock* block : llvm::to_vector(llvm::post_order(&function))) {
      changed |= llvm::ConstantFoldTerminator(block);
      if (!block->isEntryBlock()) changed |= give_up_early(*block);  // That one chooses the region.
    }
    llvm::EliminateUnreachableBlocks(function);
  }
  for (llvm::CallInst* marker : calls_of(function, Intrinsic::require))
    if (marker->getArgOperand(0) == llvm::ConstantInt::getTrue(function.getContext()))
      marker->eraseFromParent();
  run_llvm_passes(function, "adce");
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function))
    if (block.getSinglePredecessor() != &function.getEntryBlock()) llvm::MergeBlockIntoPredecessor(&block);
}

/// The `then` side gets a join of its own, from where a second branch leads to the `else` side.
void split_choice(llvm::BranchInst& branch, const BranchSide& then_side) {
  llvm::BasicBlock* const head = branch.getParent();
  llvm::BasicBlock* const otherwise = branch.getSuccessor(1);
  llvm::BasicBlock* const join = then_side.join;
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(head->getContext(), "", head->getParent()));
  llvm::BasicBlock* const middle = builder.GetInsertBlock();
  for (llvm::PHINode& phi : join->phis()) {
    llvm::PHINode* const early = builder.CreatePHI(phi.getType(), 2);
    early->addIncoming(llvm::PoisonValue::get(phi.getType()), head);
    for (const auto& [value, block] : llvm::zip(phi.incoming_values(), phi.blocks()))
      if (then_side.blocks.contains(block)) early->addIncoming(value, block);
    phi.addIncoming(early, middle);
    phi.removeIncomingValueIf(
        [&](unsigned index) { return then_side.blocks.contains(phi.getIncomingBlock(index)); });
  }
  for (llvm::BasicBlock* block : then_side.blocks) block->getTerminator()->replaceSuccessorWith(join, middle);
  builder.CreateCondBr(branch.getCondition(), join, otherwise);
  otherwise->replacePhiUsesWith(head, middle);
  branch.setSuccessor(1, middle);
}

void split_choices(llvm::Function& function) {
  llvm::DominatorTree tree(function);
  for (llvm::BasicBlock* block : llvm::to_vector(llvm::post_order(&function))) {
    auto* const branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
    if (branch == nullptr || branch->isUnconditional()) continue;
    const std::optional<BranchSide> then_side = side_of(*branch, 0, tree);
    const std::optional<BranchSide> else_side = side_of(*branch, 1, tree);
    if (!then_side || !else_side || then_side->join != else_side->join) continue;
    split_choice(*branch, *then_side);
    tree.recalculate(function);
  }
}

}  // namespace

llvm::Function& strip_slow_paths(llvm::Function& step) {
  llvm::Function& copy = copy_of(step);
  for (llvm::CallInst* marker : calls_of(copy, Intrinsic::is_wide)) {
    marker->replaceAllUsesWith(llvm::ConstantInt::getTrue(copy.getContext()));
    marker->eraseFromParent();
  }
  for (llvm::BasicBlock& block : copy)
    if (llvm::any_of(block, needs_the_engine)) give_up_in(block);
  prune(copy);
  split_choices(copy);
  return copy;
}

llvm::Function& isolate_region(llvm::Function& stripped, std::uint32_t region) {
  llvm::Function& copy = copy_of(stripped);
  copy.getArg(2)->replaceAllUsesWith(llvm::ConstantInt::get(copy.getArg(2)->getType(), region));
  run_llvm_passes(copy, "instsimplify");
  llvm::ConstantFoldTerminator(&copy.getEntryBlock());
  llvm::EliminateUnreachableBlocks(copy, nullptr, /*KeepOneInputPHIs=*/true);
  run_llvm_passes(copy, "adce");
  give_up_early(copy.getEntryBlock());
  return copy;
}

bool always_gives_up(const llvm::Function& stripped) { return gives_up(&stripped.getEntryBlock()); }

}  // namespace gridsan
