#include "frontend/metal/normalize.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "frontend/common/compiler_lists.hpp"

namespace gridsan::metal {
namespace {

void drop_annotation(llvm::IntrinsicInst& call) {
  if (call.getIntrinsicID() == llvm::Intrinsic::ptr_annotation)
    call.replaceAllUsesWith(call.getArgOperand(0));
  else if (call.getIntrinsicID() != llvm::Intrinsic::var_annotation)
    return;
  call.eraseFromParent();
}

void mask_count(llvm::Instruction& shift) {
  shift.setOperand(1, llvm::IRBuilder<>(&shift).CreateAnd(shift.getOperand(1),
                                                          shift.getType()->getScalarSizeInBits() - 1));
}

}  // namespace

void normalize(llvm::Module& module) {
  drop_compiler_lists(module);
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) function.setLinkage(llvm::GlobalValue::InternalLinkage);
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
      if (auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
        drop_annotation(*call);
      else if (instruction.isShift() && llvm::isPowerOf2_32(instruction.getType()->getScalarSizeInBits()))
        mask_count(instruction);
    }
  }
}

}  // namespace gridsan::metal
