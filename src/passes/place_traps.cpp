#include "passes/place_traps.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

/// The program's own calls through pointers have been resolved, so only the engine is called that way.
bool calls_engine(const llvm::CallInst& call) {
  return call.isIndirectCall() || call.getCallingConv() == llvm::CallingConv::PreserveAll;
}

void trap_after(llvm::CallInst& call, llvm::GlobalVariable& request) {
  llvm::BasicBlock* const before = call.getParent();
  llvm::BasicBlock* const rest = before->splitBasicBlock(call.getNextNode());
  auto* const trap = llvm::BasicBlock::Create(call.getContext(), "", call.getFunction());
  before->getTerminator()->eraseFromParent();

  llvm::IRBuilder<> builder(before);
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  llvm::Value* const is_asked = builder.CreateLoad(builder.getInt8Ty(), &request, /*isVolatile=*/true);
  builder.CreateCondBr(builder.CreateIsNotNull(is_asked), trap, rest);
  builder.SetInsertPoint(trap);
  builder.CreateIntrinsic(llvm::Intrinsic::debugtrap, {});
  // A debugger shows the line of the instruction after the trap, which is this one.
  builder.CreateStore(builder.getInt8(0), &request, /*isVolatile=*/true);
  if (intrinsic_of(&call) == Intrinsic::stop)
    builder.CreateRetVoid();
  else
    builder.CreateBr(rest);
}

}  // namespace

void place_traps(llvm::Function& step) {
  llvm::Constant* const unset = llvm::ConstantInt::get(llvm::Type::getInt8Ty(step.getContext()), 0);
  auto* const request =
      new llvm::GlobalVariable(*step.getParent(), unset->getType(), /*isConstant=*/false,
                               llvm::GlobalValue::ExternalLinkage, unset, trap_request_name);
  std::vector<llvm::CallInst*> calls = calls_of(step, Intrinsic::stop);
  for (llvm::Instruction& instruction : llvm::instructions(step))
    if (auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        call != nullptr && calls_engine(*call) && !call->getParent()->isEntryBlock())
      calls.push_back(call);
  for (llvm::CallInst* call : calls) trap_after(*call, *request);
}

}  // namespace gridsan
