#include "passes/widen.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "passes/wide_accesses.hpp"
#include "passes/wide_arithmetic.hpp"

namespace gridsan {
namespace {

/// Laps between two calls of the engine.
constexpr std::uint32_t full_tank = 4096;

bool can_widen(const llvm::Instruction& instruction, const LaneShapes& shapes) {
  if (llvm::isa<llvm::AllocaInst>(instruction)) return false;
  const bool is_varying = !instruction.getType()->isVoidTy() && !shapes.stride(&instruction);
  if (is_varying && !has_wide_form(instruction, shapes)) return false;
  if (intrinsic_of(&instruction) == Intrinsic::quick_access) {
    llvm::Type* const type =
        instruction.getType()->isVoidTy() ? instruction.getOperand(3)->getType() : instruction.getType();
    return instruction.getDataLayout().getTypeSizeInBits(type->getScalarType()) % 8 == 0;
  }
  const llvm::Value* const pointer = llvm::getLoadStorePointerOperand(&instruction);
  return pointer == nullptr || (llvm::isa<llvm::LoadInst>(instruction) && shapes.is_uniform(pointer)) ||
         is_wide_plain_access(instruction, shapes, !shapes.masks_over(instruction.getParent()).empty());
}

llvm::Function& new_function(llvm::Function& region) {
  llvm::IRBuilder<> builder(region.getContext());
  auto* const function = llvm::Function::Create(
      llvm::FunctionType::get(builder.getInt1Ty(), {builder.getPtrTy(), builder.getInt32Ty()}, false),
      llvm::GlobalValue::InternalLinkage, "gridsan.lanes", region.getParent());
  builder.SetInsertPoint(llvm::BasicBlock::Create(region.getContext(), "", function));
  builder.CreateRet(builder.getFalse());
  return *function;
}

class Widener {
 public:
  Widener(llvm::Function& region, const LaneShapes& shapes, const WideContext& context)
      : region_(region),
        shapes_(shapes),
        accesses_(context.accesses),
        function_(new_function(region)),
        emit_(function_, context.info, context.variant, Emitter::Code::wide),
        give_up_(&function_.back()),
        values_(emit_, shapes) {}

  WideStep run() {
    for (const unsigned index : {0, 1}) values_.set(region_.getArg(index), function_.getArg(index));
    const llvm::ReversePostOrderTraversal<llvm::Function*> order(&region_);
    for (llvm::BasicBlock* block : order) starts_[block] = emit_.new_block();
    function_.getEntryBlock().getTerminator()->setSuccessor(0, starts_[&region_.getEntryBlock()]);
    for (llvm::BasicBlock* block : order) widen_block(*block);
    for (llvm::BasicBlock* block : order)
      for (llvm::PHINode& phi : block->phis()) finish_phi(phi);
    return {&function_, give_up_};
  }

 private:
  void widen_block(llvm::BasicBlock& block) {
    const auto masks = shapes_.masks_over(&block);
    active_ = masks.empty() ? nullptr : masks_[masks.front()];
    const auto widen_body = [&] {
      for (llvm::Instruction& instruction : llvm::drop_end(block)) widen_instruction(instruction);
    };
    emit_.SetInsertPoint(starts_[&block]);
    if (block.isEntryBlock()) {
      emit_.in_prologue([&] {
        begin();
        widen_body();
      });
    } else {
      widen_body();
    }
    settle();
    widen_terminator(*block.getTerminator());
    ends_[&block] = emit_.GetInsertBlock();
  }

  void begin() {
    fuel_ = emit_.CreateAlloca(emit_.getInt32Ty());
    emit_.CreateStore(emit_.getInt32(full_tank), fuel_);
    llvm::Value* const x =
        emit_.fixed(emit_.getInt32Ty(),
                    emit_.own_entry(offsetof(GroupState, local_ids), sizeof(*GroupState::local_ids)), 0);
    llvm::Value* const row = emit_.fixed_state(
        emit_.getInt64Ty(),
        offsetof(GroupState, queries) + gridsan_query_local_size * sizeof(PerDimension<std::uint64_t>));
    hope(emit_.CreateICmpULE(emit_.CreateAdd(x, emit_.getInt32(wide_lanes)),
                             emit_.CreateTrunc(row, x->getType())));
  }

  /// What is hoped for is tested before anything can come of it.
  void hope(llvm::Value* condition) { hopes_.push_back(condition); }
  void settle() {
    if (emit_.GetInsertBlock()->isEntryBlock()) return;
    for (llvm::Value* condition : std::exchange(hopes_, {})) emit_.require(condition, give_up_);
  }

  /// The active lanes for which a condition has this outcome.
  llvm::Value* lanes_where(llvm::Value* condition, bool outcome) {
    llvm::Value* lanes = emit_.CreateFreeze(values_.wide(condition));
    if (!outcome) lanes = emit_.CreateNot(lanes);
    return active_ != nullptr ? emit_.CreateAnd(lanes, active_) : lanes;
  }

  void widen_instruction(llvm::Instruction& instruction) {
    if (instruction.mayReadOrWriteMemory()) settle();
    switch (intrinsic_of(&instruction)) {
      case Intrinsic::require: return require(instruction.getOperand(0));
      case Intrinsic::poll: return poll();
      case Intrinsic::quick_access: {
        auto& marker = llvm::cast<llvm::CallInst>(instruction);
        return values_.set(
            &marker, emit_wide_access(emit_, values_, marker, accesses_[constant_operand(marker, 0)], active_,
                                      give_up_));
      }
      default: break;
    }
    if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
      return emit_plain_store(emit_, values_, *store, active_);
    values_.set(&instruction, widen_value(instruction));
  }

  llvm::Value* widen_value(llvm::Instruction& instruction) {
    const Stride stride = shapes_.stride(&instruction);
    llvm::Type* const type = instruction.getType();
    if (const auto* const phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
      return emit_.CreatePHI(stride ? type : LaneValues::wide_type(type), phi->getNumIncomingValues());
    if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
        load != nullptr && (!stride || note_on(*load, Note::slot))) {
      llvm::Value* const wide = emit_plain_load(emit_, values_, *load, active_);
      if (!stride) return wide;
      llvm::Value* const first = values_.lane_of(wide, type, 0);
      hope(values_.lies_as(wide, first, *stride));
      return first;
    }
    if (!stride) return emit_wide_form(emit_, values_, instruction, active_);

    llvm::Value* const first = emit_for_lane(emit_, values_, instruction, 0);
    if (shapes_.is_hoped(instruction)) {
      llvm::Value* const last = emit_for_lane(emit_, values_, instruction, wide_lanes - 1);
      hope(emit_.CreateFreeze(emit_.CreateICmpEQ(
          last, emit_.CreateAdd(first, llvm::ConstantInt::getSigned(type, *stride * (wide_lanes - 1))))));
    }
    return first;
  }

  void require(llvm::Value* condition) {
    // Of indices that rise, the last is below a bound only if all are.
    if (const auto* const test = llvm::dyn_cast<llvm::ICmpInst>(condition);
        test != nullptr && test->getPredicate() == llvm::CmpInst::ICMP_ULT &&
        shapes_.stride(test->getOperand(0)) > 0 && shapes_.is_uniform(test->getOperand(1))) {
      llvm::Value* const last = emit_.CreateFreeze(values_.lane(test->getOperand(0), wide_lanes - 1));
      hope(emit_.CreateICmpULT(emit_.CreateFreeze(values_.get(test->getOperand(0))), last));
      return hope(emit_.CreateICmpULT(last, values_.get(test->getOperand(1))));
    }
    hope(shapes_.is_uniform(condition) ? values_.get(condition)
                                       : emit_.CreateNot(emit_.any(lanes_where(condition, false))));
  }

  void poll() {
    llvm::Value* const left = emit_.CreateSub(emit_.CreateLoad(emit_.getInt32Ty(), fuel_), emit_.getInt32(1));
    emit_.CreateStore(left, fuel_);
    emit_.ask_unless(emit_.CreateIsNotNull(emit_.CreateAnd(left, full_tank - 1)), Favour::refuel, give_up_);
  }

  void widen_terminator(llvm::Instruction& terminator) {
    if (auto* const branch = llvm::dyn_cast<llvm::BranchInst>(&terminator)) return widen_branch(*branch);
    if (auto* const choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator)) return widen_switch(*choice);
    if (llvm::isa<llvm::ReturnInst>(terminator))
      emit_.CreateRet(emit_.getTrue());
    else
      emit_.CreateBr(give_up_);
  }

  void widen_branch(llvm::BranchInst& branch) {
    const auto next = [&](unsigned index) { return starts_[branch.getSuccessor(index)]; };
    if (branch.isUnconditional()) {
      emit_.CreateBr(next(0));
    } else if (llvm::Value* const condition = branch.getCondition(); shapes_.is_uniform(condition)) {
      emit_.CreateCondBr(values_.get(condition), next(0), next(1));
    } else if (const BranchSide* const side = shapes_.mask_after(branch.getParent())) {
      masks_[side] = lanes_where(condition, side->first == branch.getSuccessor(0));
      emit_.CreateCondBr(emit_.any(masks_[side]), starts_[side->first], starts_[side->join]);
    } else {
      llvm::Value* const taken = emit_.any(lanes_where(condition, true));
      emit_.require(emit_.CreateXor(taken, emit_.any(lanes_where(condition, false))), give_up_);
      emit_.CreateCondBr(taken, next(0), next(1));
    }
  }

  void widen_switch(llvm::SwitchInst& choice) {
    llvm::Value* const first = emit_.CreateFreeze(values_.lane(choice.getCondition(), 0));
    if (!shapes_.is_uniform(choice.getCondition()))
      emit_.require(values_.lies_as(values_.wide(choice.getCondition()), first, 0), give_up_);
    llvm::SwitchInst* const wide = emit_.CreateSwitch(first, starts_[choice.getDefaultDest()]);
    for (const auto& each : choice.cases())
      wide->addCase(each.getCaseValue(), starts_[each.getCaseSuccessor()]);
  }

  void finish_phi(llvm::PHINode& phi) {
    llvm::DenseMap<llvm::BasicBlock*, llvm::Value*>
        brought;  // A block that comes twice must bring one value.
    for (const auto& [value, block] : llvm::zip(phi.incoming_values(), phi.blocks())) {
      if (!brought.contains(block)) brought[block] = brought_by(block, phi);
      llvm::cast<llvm::PHINode>(values_.get(&phi))->addIncoming(brought[block], ends_[block]);
    }
  }

  /// The lanes that have passed a side by get what they would have brought.
  llvm::Value* brought_by(llvm::BasicBlock* block, llvm::PHINode& phi) {
    llvm::Value* const value = phi.getIncomingValueForBlock(block);
    if (shapes_.stride(&phi)) return values_.get(value);
    emit_.SetInsertPoint(ends_[block]->getTerminator());
    llvm::Value* lanes = values_.wide(value);
    for (const BranchSide* side : shapes_.masks_over(block)) {
      if (side->join != phi.getParent()) continue;
      llvm::Value* const passed_by = phi.getIncomingValueForBlock(side->head);
      if (!llvm::isa<llvm::UndefValue>(passed_by))
        lanes = emit_.CreateSelect(emit_.repeat_lanes(masks_[side], lanes->getType()), lanes,
                                   values_.wide(passed_by));
    }
    return lanes;
  }

  llvm::Function& region_;
  const LaneShapes& shapes_;
  llvm::ArrayRef<Access> accesses_;
  llvm::Function& function_;
  Emitter emit_;
  llvm::BasicBlock* give_up_;
  LaneValues values_;
  llvm::DenseMap<const llvm::BasicBlock*, llvm::BasicBlock*> starts_;
  llvm::DenseMap<const llvm::BasicBlock*, llvm::BasicBlock*> ends_;
  llvm::DenseMap<const BranchSide*, llvm::Value*> masks_;
  llvm::Value* active_ = nullptr;  ///< Null for all lanes.
  llvm::Value* fuel_ = nullptr;
  std::vector<llvm::Value*> hopes_;
};

}  // namespace

std::optional<WideStep> widen(llvm::Function& region, const LaneShapes& shapes, const WideContext& context) {
  if (!llvm::all_of(llvm::instructions(region),
                    [&](const llvm::Instruction& each) { return can_widen(each, shapes); }))
    return std::nullopt;
  return Widener(region, shapes, context).run();
}

}  // namespace gridsan
