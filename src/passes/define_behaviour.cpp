#include "passes/define_behaviour.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

namespace gridsan {
namespace {

llvm::Constant* zeroed(llvm::Constant* constant) {
  llvm::Type* const type = constant->getType();
  if (llvm::PatternMatch::match(constant, llvm::PatternMatch::m_Undef()))
    return llvm::Constant::getNullValue(type);
  if (!type->isVectorTy()) return constant;
  return llvm::Constant::replaceUndefsWith(constant, llvm::Constant::getNullValue(type->getScalarType()));
}

void define_lanes(llvm::ShuffleVectorInst& shuffle) {
  const auto lanes = llvm::cast<llvm::FixedVectorType>(shuffle.getOperand(0)->getType())->getNumElements();
  auto mask = llvm::to_vector(shuffle.getShuffleMask());
  llvm::replace(mask, llvm::PoisonMaskElem, static_cast<int>(lanes));
  shuffle.setShuffleMask(mask);
}

void saturate(llvm::Instruction& conversion) {
  llvm::IRBuilder<> builder(&conversion);
  llvm::Value* const real = conversion.getOperand(0);
  const auto id =
      llvm::isa<llvm::FPToSIInst>(conversion) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
  conversion.replaceAllUsesWith(builder.CreateIntrinsic(id, {conversion.getType(), real->getType()}, real));
  conversion.eraseFromParent();
}

void freeze(llvm::Instruction& instruction) {
  llvm::Value* const frozen = llvm::IRBuilder<>(instruction.getNextNode()).CreateFreeze(&instruction);
  instruction.replaceUsesWithIf(frozen, [&](const llvm::Use& use) { return use.getUser() != frozen; });
}

}  // namespace

void define_behaviour(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    instruction.dropPoisonGeneratingFlags();
    for (llvm::Use& operand : instruction.operands())
      if (auto* const constant = llvm::dyn_cast<llvm::Constant>(operand)) operand.set(zeroed(constant));

    if (auto* const shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction))
      define_lanes(*shuffle);
    else if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction))
      saturate(instruction);
    else if (instruction.isShift() && llvm::canCreatePoison(llvm::cast<llvm::Operator>(&instruction)))
      freeze(instruction);
  }
}

}  // namespace gridsan
