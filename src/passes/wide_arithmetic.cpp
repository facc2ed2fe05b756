#include "passes/wide_arithmetic.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace gridsan {
namespace {

bool has_lanes(const llvm::Type* type) { return llvm::VectorType::isValidElementType(type->getScalarType()); }

llvm::Instruction* copy_with(Emitter& emit, llvm::Instruction& instruction, llvm::Type* type,
                             llvm::function_ref<llvm::Value*(llvm::Use&)> replacement) {
  llvm::Instruction* const copy = instruction.clone();
  copy->mutateType(type);
  copy->dropPoisonGeneratingAnnotations();
  for (llvm::Use& operand : instruction.operands())
    copy->setOperand(operand.getOperandNo(), replacement(operand));
  return emit.Insert(copy);
}

/// A shuffle of the two that takes, for element `index` of each lane, what `choose` names of that lane's own:
/// below the first's count of elements, one of the first, and from there on, one of the second.
llvm::Value* shuffle_each_lane(Emitter& emit, llvm::Value* first, llvm::Value* second, unsigned count,
                               llvm::function_ref<int(unsigned index)> choose) {
  const int all = static_cast<int>(element_count(first->getType()));
  const int each = all / static_cast<int>(wide_lanes);
  llvm::SmallVector<int, 32> mask;
  for (int start = 0; start < all; start += each) {
    for (unsigned index = 0; index < count; ++index) {
      const int chosen = std::max(choose(index), 0);
      mask.push_back(start + (chosen < each ? chosen : all + chosen - each));
    }
  }
  return emit.CreateShuffleVector(first, second, mask);
}

llvm::Value* move_elements(Emitter& emit, LaneValues& values, llvm::Instruction& move) {
  llvm::Value* const source = values.wide(move.getOperand(0));
  const unsigned count = element_count(move.getType());
  if (const auto* const shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&move))
    return shuffle_each_lane(emit, source, values.wide(move.getOperand(1)), count,
                             [&](unsigned index) { return shuffle->getMaskValue(index); });
  const auto element =
      llvm::cast<llvm::ConstantInt>(move.getOperand(move.getNumOperands() - 1))->getZExtValue();
  if (llvm::isa<llvm::ExtractElementInst>(move))
    return shuffle_each_lane(emit, source, source, 1, [&](unsigned) { return static_cast<int>(element); });
  return shuffle_each_lane(
      emit, source, emit.repeat_lanes(values.wide(move.getOperand(1)), source->getType()), count,
      [&](unsigned index) { return static_cast<int>(index == element ? count : index); });
}

llvm::Value* call(Emitter& emit, LaneValues& values, llvm::CallInst& call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  const auto stays_scalar = [&](const llvm::Use& operand) {
    return llvm::isVectorIntrinsicWithScalarOpAtArg(id, operand.getOperandNo(), nullptr);
  };
  const auto suits = [&](const llvm::Use& each) {
    return !stays_scalar(each) || values.shapes().is_uniform(each);
  };
  llvm::SmallVector<llvm::Value*, wide_lanes> parts;
  if (llvm::isTriviallyVectorizable(id) && llvm::all_of(call.args(), suits)) {
    for (const llvm::Use& operand : call.args())
      parts.push_back(stays_scalar(operand) ? values.get(operand) : values.wide(operand));
    return emit.CreateIntrinsic(LaneValues::wide_type(call.getType()), id, parts,
                                llvm::isa<llvm::FPMathOperator>(call) ? &call : nullptr);
  }
  for (unsigned lane = 0; lane < wide_lanes; ++lane) parts.push_back(emit_for_lane(emit, values, call, lane));
  return values.join(parts);
}

}  // namespace

bool has_wide_form(const llvm::Instruction& instruction, const LaneShapes& shapes) {
  if (!has_lanes(instruction.getType())) return false;
  if (llvm::isa<llvm::CallInst>(instruction)) return true;  // Its operands have been judged.
  if (llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction)) {
    const auto* const index =
        llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
    return index != nullptr && index->getValue().ult(element_count(instruction.getOperand(0)->getType()));
  }
  if (llvm::isa<llvm::GetElementPtrInst>(instruction))
    return !instruction.getType()->isVectorTy() &&
           !llvm::all_of(instruction.operand_values(), [&](auto* each) { return shapes.is_uniform(each); });
  return llvm::isa<llvm::UnaryOperator, llvm::BinaryOperator, llvm::CastInst, llvm::CmpInst, llvm::SelectInst,
                   llvm::FreezeInst, llvm::ShuffleVectorInst, llvm::PHINode, llvm::LoadInst>(instruction);
}

llvm::Value* emit_wide_form(Emitter& emit, LaneValues& values, llvm::Instruction& instruction,
                            llvm::Value* active) {
  if (auto* const called = llvm::dyn_cast<llvm::CallInst>(&instruction)) return call(emit, values, *called);
  if (llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst, llvm::ShuffleVectorInst>(instruction))
    return move_elements(emit, values, instruction);

  llvm::Type* const type = LaneValues::wide_type(instruction.getType());
  return copy_with(emit, instruction, type, [&](llvm::Use& operand) {
    const bool is_choice = llvm::isa<llvm::SelectInst>(instruction) && operand.getOperandNo() == 0;
    const bool may_be_scalar =
        llvm::isa<llvm::GetElementPtrInst>(instruction) || (is_choice && !operand->getType()->isVectorTy());
    if (may_be_scalar && values.shapes().is_uniform(operand)) return values.get(operand);
    llvm::Value* const wide = values.wide(operand);
    if (is_choice) return emit.repeat_lanes(wide, type);
    // A branch may be all that keeps a divisor from being zero.
    if (instruction.isIntDivRem() && operand.getOperandNo() == 1 && active != nullptr &&
        !llvm::isa<llvm::Constant>(wide))
      return emit.CreateSelect(emit.repeat_lanes(active, type), wide, llvm::ConstantInt::get(type, 1));
    return wide;
  });
}

llvm::Value* emit_for_lane(Emitter& emit, LaneValues& values, llvm::Instruction& instruction, unsigned lane) {
  return copy_with(emit, instruction, instruction.getType(),
                   [&](llvm::Use& operand) { return values.lane(operand, lane); });
}

}  // namespace gridsan
