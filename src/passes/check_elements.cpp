#include "passes/check_elements.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "ir/intrinsics.hpp"
#include "passes/object_tracer.hpp"

namespace gridsan {
namespace {

constexpr unsigned most_dimensions = 3;
constexpr unsigned first_index = 2;
constexpr unsigned first_extent = first_index + most_dimensions;

/// Whether it gives the address of its operand, or of a member of that.
bool stays_in_element(const llvm::Instruction& user) {
  if (const auto* const member = llvm::dyn_cast<llvm::GetElementPtrInst>(&user)) {
    if (member->getNumIndices() == 0) return true;
    const auto* const step = llvm::dyn_cast<llvm::ConstantInt>(member->getOperand(1));
    // Clang names a member by its offset in bytes, too.
    return step != nullptr &&
           (step->isZero() || (member->getSourceElementType()->isIntegerTy(8) && !step->isNegative()));
  }
  return llvm::isa<llvm::AddrSpaceCastInst, llvm::FreezeInst>(user) || intrinsic_of(&user) == Intrinsic::read;
}

void guard(llvm::Instruction& access, bool writes, llvm::CallInst& element) {
  const unsigned dimensions = std::min(constant_operand(element, 1), most_dimensions);
  llvm::IRBuilder<> builder(&access);
  llvm::SmallVector<llvm::Value*> operands{element.getArgOperand(0), builder.getInt1(writes)};
  llvm::Value* inside = builder.getTrue();
  for (unsigned axis = 0; axis < dimensions; ++axis) {
    llvm::Value* const index = element.getArgOperand(first_index + axis);
    llvm::Value* const extent = element.getArgOperand(first_extent + axis);
    inside = builder.CreateAnd(builder.CreateICmpULT(index, extent), inside);
    operands.append({index, extent});
  }

  llvm::Instruction* good = nullptr;
  llvm::Instruction* bad = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(inside, access.getIterator(), &good, &bad,
                                      llvm::MDBuilder(access.getContext()).createLikelyBranchWeights());
  if (!access.use_empty()) {
    builder.SetInsertPoint(&access);
    llvm::PHINode* const result = builder.CreatePHI(access.getType(), 2);
    access.replaceAllUsesWith(result);
    result->addIncoming(&access, good->getParent());
    result->addIncoming(llvm::Constant::getNullValue(access.getType()), bad->getParent());
  }
  access.moveBefore(good->getIterator());
  builder.SetInsertPoint(bad);
  builder.SetCurrentDebugLocation(access.getDebugLoc());
  call_intrinsic(builder, Intrinsic::bad_element, builder.getVoidTy(), operands);
}

void guard_uses(llvm::Value& pointer, llvm::CallInst& element) {
  for (llvm::User* each : llvm::SmallSetVector<llvm::User*, 4>(llvm::from_range, pointer.users())) {
    auto& user = *llvm::cast<llvm::Instruction>(each);
    if (stays_in_element(user)) guard_uses(user, element);
    const auto uses = pointer_uses(user);
    if (uses.size() == 1 && uses.front().pointer == &pointer) guard(user, uses.front().writes, element);
  }
}

}  // namespace

void check_elements(llvm::Function& step) {
  for (llvm::CallInst* element : calls_of(step, Intrinsic::element)) {
    if (!is_well_formed(*element)) continue;
    guard_uses(*element, *element);
    element->replaceAllUsesWith(element->getArgOperand(0));
    element->eraseFromParent();
  }
}

}  // namespace gridsan
