#include "passes/thread_loops.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <algorithm>

#include "abi/group_state.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

/// Makes a RegionFunction for one region, or with none, for all.
std::string make_thread_loop(llvm::Function& step, std::optional<std::uint32_t> region) {
  llvm::LLVMContext& context = step.getContext();
  llvm::IRBuilder<> builder(context);
  llvm::Type* const index = builder.getInt32Ty();
  auto* const loop = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), index, index, index}, false),
      llvm::GlobalValue::ExternalLinkage, "gridsan.region." + llvm::Twine(region.value_or(0)),
      step.getParent());
  loop->addFnAttr(llvm::Attribute::NoUnwind);
  loop->addDereferenceableParamAttr(0, sizeof(GroupState));
  auto* const entry = llvm::BasicBlock::Create(context, "", loop);
  auto* const body = llvm::BasicBlock::Create(context, "", loop);
  auto* const done = llvm::BasicBlock::Create(context, "", loop);

  builder.SetInsertPoint(entry);
  builder.CreateBr(body);
  builder.SetInsertPoint(body);
  llvm::PHINode* const thread = builder.CreatePHI(index, 2);
  llvm::Value* const chosen = region ? builder.getInt32(*region) : static_cast<llvm::Value*>(loop->getArg(3));
  llvm::CallInst* const call = builder.CreateCall(&step, {loop->getArg(0), thread, chosen});
  llvm::Value* const next = builder.CreateNUWAdd(thread, builder.getInt32(1));
  builder.CreateCondBr(builder.CreateICmpULT(next, loop->getArg(2)), body, done);
  thread->addIncoming(loop->getArg(1), entry);
  thread->addIncoming(next, body);
  builder.SetInsertPoint(done);
  builder.CreateRetVoid();

  // Inlining copies only the blocks that the region can reach.
  llvm::InlineFunctionInfo result;
  llvm::InlineFunction(*call, result, false, nullptr, /*InsertLifetime=*/false);
  return loop->getName().str();
}

}  // namespace

std::vector<std::string> loop_over_threads(llvm::Function& step, const SplitStep& split) {
  for (llvm::CallInst* marker : calls_of(step, Intrinsic::is_wide)) {
    marker->replaceAllUsesWith(llvm::ConstantInt::getFalse(step.getContext()));
    marker->eraseFromParent();
  }
  std::vector<std::string> functions(std::ranges::max(split.regions) + 1);
  if (split.overlap)
    std::ranges::fill(functions, make_thread_loop(step, std::nullopt));
  else
    for (const std::uint32_t region : split.regions) functions[region] = make_thread_loop(step, region);
  step.eraseFromParent();
  return functions;
}

}  // namespace gridsan
