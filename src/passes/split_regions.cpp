#include "passes/split_regions.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "abi/group_state.hpp"
#include "ir/intrinsics.hpp"
#include "ir/liveness.hpp"

namespace gridsan {
namespace {

constexpr int deepest_recomputed = 8;
/// Regions get loops of their own if that makes the code no more than this many times as large.
constexpr std::size_t most_growth = 3;

struct Resumption {
  std::uint32_t region;
  llvm::BasicBlock* block;
};

class Splitter {
 public:
  Splitter(llvm::Function& step, std::uint64_t frame_bytes)
      : step_(step), prologue_(step.getEntryBlock()), frame_bytes_(frame_bytes) {}

  /// Leaves the step function switching on its region, and returning at each cut.
  std::vector<Resumption> run() {
    std::vector<Resumption> resumptions{{0, prologue_.getSingleSuccessor()}};
    for (llvm::CallInst* stop : calls_of(step_, Intrinsic::stop)) {
      llvm::BasicBlock* const block = stop->getParent()->splitBasicBlock(stop->getNextNode());
      resumptions.push_back({constant_operand(*stop, 0), block});
      is_resumption_.insert(block);
      stop->eraseFromParent();
    }
    if (resumptions.size() == 1) return resumptions;

    carry_values();
    llvm::Instruction* const jump = prologue_.getTerminator();
    llvm::SwitchInst* const dispatch =
        llvm::IRBuilder<>(jump).CreateSwitch(step_.getArg(2), resumptions.front().block);
    jump->eraseFromParent();
    for (const auto& [region, block] : llvm::drop_begin(resumptions)) {
      llvm::BasicBlock* const before = block->getSinglePredecessor();
      before->getTerminator()->eraseFromParent();
      llvm::IRBuilder<>(before).CreateRetVoid();
      dispatch->addCase(llvm::ConstantInt::get(llvm::Type::getInt32Ty(step_.getContext()), region), block);
    }
    return resumptions;
  }

  void promote_allocas() {
    std::vector<llvm::AllocaInst*> allocas;
    for (llvm::Instruction& instruction : prologue_)
      if (auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
          local != nullptr && llvm::isAllocaPromotable(local))
        allocas.push_back(local);
    llvm::DominatorTree tree(step_);
    llvm::PromoteMemToReg(allocas, tree);
  }

  [[nodiscard]] std::uint64_t frame_bytes() const { return frame_bytes_; }

 private:
  void carry_values() {
    const auto values = llvm::to_vector(llvm::make_pointer_range(llvm::instructions(step_)));
    // Those that are worked out again go first, so that nothing is kept for their sake.
    for (llvm::Instruction* value : values)
      if (value->getParent() != &prologue_ && is_recomputable(value, 0) &&
          !live_at(*value, is_resumption_).empty())
        move_to_prologue(value);
    for (llvm::Instruction* value : values) {
      if (value->getParent() == &prologue_) continue;
      const llvm::SmallVector<llvm::BasicBlock*> resumptions = live_at(*value, is_resumption_);
      if (!resumptions.empty()) keep_in_frame(*value, resumptions);
    }
  }

  [[nodiscard]] bool is_recomputable(const llvm::Value* value, int depth) const {
    const auto* const instruction = llvm::dyn_cast<llvm::Instruction>(value);
    if (instruction == nullptr || instruction->getParent() == &prologue_) return true;
    return depth < deepest_recomputed && !llvm::isa<llvm::PHINode>(instruction) &&
           !instruction->mayReadOrWriteMemory() && llvm::isSafeToSpeculativelyExecute(instruction) &&
           llvm::all_of(
               instruction->operand_values(),
               [&](const auto* operand) { return is_recomputable(operand, depth + 1); });
  }

  void move_to_prologue(llvm::Value* value) {
    auto* const instruction = llvm::dyn_cast<llvm::Instruction>(value);
    if (instruction == nullptr || instruction->getParent() == &prologue_) return;
    for (llvm::Value* operand : instruction->operand_values()) move_to_prologue(operand);
    instruction->moveBefore(prologue_.getTerminator()->getIterator());
  }

  /// The value goes to the frame where it is made, and comes back at each resumption. In between it is a
  /// local.
  void keep_in_frame(llvm::Instruction& value, llvm::ArrayRef<llvm::BasicBlock*> resumptions) {
    llvm::Type* const type = value.getType();
    const std::uint64_t bytes = step_.getDataLayout().getTypeStoreSize(type);
    const llvm::Align alignment(llvm::MinAlign(bytes, 8));
    const std::uint64_t offset = llvm::alignTo(frame_bytes_, alignment);
    frame_bytes_ = offset + bytes;

    llvm::IRBuilder<> builder(prologue_.getTerminator());
    llvm::AllocaInst* const local = builder.CreateAlloca(type);
    llvm::Value* const slot = builder.CreatePtrAdd(frame(builder), builder.getInt64(offset));
    llvm::DenseMap<llvm::Instruction*, llvm::Value*> copies;  // A phi must get one value from each block.
    for (llvm::Use& use : llvm::make_early_inc_range(value.uses())) {
      builder.SetInsertPoint(needed_at(use));
      llvm::Value*& copy = copies[needed_at(use)];
      if (copy == nullptr) copy = builder.CreateLoad(type, local);
      use.set(copy);
    }
    builder.SetInsertPoint(llvm::isa<llvm::PHINode>(value) ? value.getParent()->getFirstNonPHIIt()
                                                           : std::next(value.getIterator()));
    builder.CreateStore(&value, local);
    builder.CreateAlignedStore(&value, slot, alignment);
    for (llvm::BasicBlock* block : resumptions) {
      builder.SetInsertPoint(block->begin());
      builder.CreateStore(builder.CreateAlignedLoad(type, slot, alignment), local);
    }
  }

  llvm::Value* frame(llvm::IRBuilder<>& builder) {
    if (frame_ != nullptr) return frame_;
    const auto field = [&](llvm::Type* type, std::size_t offset) {
      llvm::LoadInst* const load =
          builder.CreateLoad(type, builder.CreatePtrAdd(step_.getArg(0), builder.getInt64(offset)));
      load->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(step_.getContext(), {}));
      return load;
    };
    llvm::Value* const frames = field(builder.getPtrTy(), offsetof(GroupState, frames));
    llvm::Value* const stride = field(builder.getInt64Ty(), offsetof(GroupState, frame_stride));
    frame_ = builder.CreatePtrAdd(
        frames, builder.CreateMul(builder.CreateZExt(step_.getArg(1), stride->getType()), stride));
    return frame_;
  }

  llvm::Function& step_;
  llvm::BasicBlock& prologue_;
  std::uint64_t frame_bytes_;
  BlockSet is_resumption_;
  llvm::Value* frame_ = nullptr;
};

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

bool overlap_too_much(llvm::ArrayRef<Resumption> resumptions, const llvm::Function& step) {
  std::size_t total = 0;
  const std::size_t allowed = most_growth * step.getInstructionCount();
  for (const Resumption& resumption : resumptions) {
    for (const llvm::BasicBlock* block : llvm::depth_first(resumption.block)) total += block->size();
    if (total > allowed) return true;
  }
  return false;
}

}  // namespace

Regions split_regions(llvm::Function& step, std::uint64_t frame_bytes) {
  Splitter splitter(step, frame_bytes);
  const std::vector<Resumption> resumptions = splitter.run();
  splitter.promote_allocas();

  std::uint32_t last = 0;
  for (const Resumption& resumption : resumptions) last = std::max(last, resumption.region);
  Regions regions{.frame_bytes = llvm::alignTo(splitter.frame_bytes(), 8)};
  if (overlap_too_much(resumptions, step)) {
    regions.functions.assign(last + 1, make_thread_loop(step, std::nullopt));
  } else {
    regions.functions.resize(last + 1);
    for (const Resumption& resumption : resumptions)
      regions.functions[resumption.region] = make_thread_loop(step, resumption.region);
  }
  step.eraseFromParent();
  return regions;
}

}  // namespace gridsan
