#include "frontend/cuda/settle_meaning.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace gridsan::cuda {
namespace {

using enum llvm::AtomicOrdering;

/// atomicInc and atomicDec are instructions in LLVM, but not in the kernel IR.
void lower_counting(llvm::AtomicRMWInst& update) {
  const bool counts_up = update.getOperation() == llvm::AtomicRMWInst::UIncWrap;
  if (!counts_up && update.getOperation() != llvm::AtomicRMWInst::UDecWrap) return;
  llvm::IRBuilder<> builder(&update);
  const llvm::FunctionCallee builtin = update.getModule()->getOrInsertFunction(
      counts_up ? "__llvm_nvvm_atomic_inc_gen_i_sys_i32_p0" : "__llvm_nvvm_atomic_dec_gen_i_sys_i32_p0",
      builder.getInt32Ty(), builder.getPtrTy(), builder.getInt32Ty());
  update.replaceAllUsesWith(
      builder.CreateCall(builtin, {update.getPointerOperand(), update.getValOperand()}));
  update.eraseFromParent();
}

void relax(llvm::AtomicRMWInst& update) {
  if (update.getOrdering() == SequentiallyConsistent) update.setOrdering(Monotonic);
  lower_counting(update);
}

void relax(llvm::AtomicCmpXchgInst& swap) {
  if (swap.getSuccessOrdering() != SequentiallyConsistent) return;
  swap.setSuccessOrdering(Monotonic);
  swap.setFailureOrdering(Monotonic);
}

/// It makes no `select`, at which a count that is unwritten would be reported although the result is unused.
void saturate(llvm::Instruction& shift) {
  llvm::Value* const count = shift.getOperand(1);
  const unsigned width = shift.getType()->getScalarSizeInBits();
  if (llvm::isa<llvm::Constant>(count) || !llvm::isPowerOf2_32(width)) return;
  llvm::IRBuilder<> builder(&shift);
  llvm::Value* const fits = builder.CreateSExt(
      builder.CreateICmpULT(count, llvm::ConstantInt::get(count->getType(), width)), count->getType());
  const bool keeps_sign = shift.getOpcode() == llvm::Instruction::AShr;
  if (!keeps_sign) shift.setOperand(0, builder.CreateAnd(shift.getOperand(0), fits));
  shift.setOperand(
      1, builder.CreateAnd(keeps_sign ? builder.CreateOr(count, builder.CreateNot(fits)) : count, width - 1));
}

}  // namespace

void settle_meaning(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
      if (auto* const update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
        relax(*update);
      else if (auto* const swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction))
        relax(*swap);
      else if (instruction.isShift())
        saturate(instruction);
    }
  }
}

}  // namespace gridsan::cuda
