#include "passes/widen_regions.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <algorithm>

#include "passes/hoist_requirements.hpp"
#include "passes/log_stores.hpp"
#include "passes/strip_slow_paths.hpp"

namespace gridsan {
namespace {

/// In instructions. Larger code takes longer to compile than it is likely to save.
constexpr unsigned largest_step = 40'000;
constexpr unsigned largest_region = 2'000;

/// Makes a WideFunction that runs `lanes` again and again, and erases that.
std::string make_lane_loop(llvm::Function& lanes, std::uint32_t region) {
  llvm::LLVMContext& context = lanes.getContext();
  llvm::IRBuilder<> builder(context);
  llvm::Type* const index = builder.getInt32Ty();
  auto* const loop = llvm::Function::Create(
      llvm::FunctionType::get(index, {builder.getPtrTy(), index, index}, false),
      llvm::GlobalValue::ExternalLinkage, "gridsan.wide." + llvm::Twine(region), lanes.getParent());
  loop->addFnAttr(llvm::Attribute::NoUnwind);
  loop->addDereferenceableParamAttr(0, sizeof(GroupState));
  auto* const entry = llvm::BasicBlock::Create(context, "", loop);
  auto* const body = llvm::BasicBlock::Create(context, "", loop);
  auto* const latch = llvm::BasicBlock::Create(context, "", loop);
  auto* const done = llvm::BasicBlock::Create(context, "", loop);

  builder.SetInsertPoint(entry);
  llvm::Value* const last = builder.CreateSub(loop->getArg(2), builder.getInt32(wide_lanes));
  builder.CreateBr(body);
  builder.SetInsertPoint(body);
  llvm::PHINode* const thread = builder.CreatePHI(index, 2);
  llvm::CallInst* const call = builder.CreateCall(&lanes, {loop->getArg(0), thread});
  builder.CreateCondBr(call, latch, done);
  builder.SetInsertPoint(latch);
  llvm::Value* const next = builder.CreateNUWAdd(thread, builder.getInt32(wide_lanes));
  builder.CreateCondBr(builder.CreateICmpULE(next, last), body, done);
  thread->addIncoming(loop->getArg(1), entry);
  thread->addIncoming(next, latch);
  builder.SetInsertPoint(done);
  llvm::PHINode* const reached = builder.CreatePHI(index, 2);
  reached->addIncoming(thread, body);
  reached->addIncoming(next, latch);
  builder.CreateRet(reached);

  llvm::InlineFunctionInfo result;
  llvm::InlineFunction(*call, result, false, nullptr, /*InsertLifetime=*/false);
  lanes.eraseFromParent();
  return loop->getName().str();
}

}  // namespace

std::vector<std::string> widen_regions(llvm::Function& step, const SplitStep& split,
                                       const WideContext& context) {
  if (step.getInstructionCount() > largest_step) return {};
  llvm::Function& stripped = strip_slow_paths(step);
  // What one region stores for another tells how the lanes of that value lie.
  SlotStrides slots;
  const LaneShapes whole(stripped, slots);

  std::vector<std::string> names(std::ranges::max(split.regions) + 1);
  for (const std::uint32_t region : split.regions) {
    llvm::Function& alone = isolate_region(stripped, region);
    if (!always_gives_up(alone) && alone.getInstructionCount() <= largest_region) {
      hoist_requirements(alone);
      if (const std::optional<WideStep> wide = widen(alone, LaneShapes(alone, slots), context)) {
        log_stores(*wide->function, *wide->gives_up);
        names[region] = make_lane_loop(*wide->function, region);
      }
    }
    alone.eraseFromParent();
  }
  stripped.eraseFromParent();
  return names;
}

}  // namespace gridsan
