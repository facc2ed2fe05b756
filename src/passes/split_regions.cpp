#include "passes/split_regions.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "abi/group_state.hpp"
#include "ir/annotations.hpp"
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
  explicit Splitter(llvm::Function& step) : step_(step), prologue_(step.getEntryBlock()) {}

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

  [[nodiscard]] std::uint64_t carried_bytes() const { return carried_bytes_; }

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
      if (!resumptions.empty()) carry(*value, resumptions);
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

  /// The value goes to its slot where it is made, and comes back at each resumption. In between it is a
  /// local.
  void carry(llvm::Instruction& value, llvm::ArrayRef<llvm::BasicBlock*> resumptions) {
    llvm::Type* const type = value.getType();
    const std::uint64_t bytes = step_.getDataLayout().getTypeStoreSize(type);
    const llvm::Align alignment(llvm::MinAlign(bytes, 8));
    const std::uint64_t offset = carried_bytes_;
    carried_bytes_ += bytes;

    llvm::IRBuilder<> builder(prologue_.getTerminator());
    llvm::AllocaInst* const local = builder.CreateAlloca(type);
    llvm::Value* const slot = own_slot(builder, offset, bytes);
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
    set_note(*builder.CreateAlignedStore(&value, slot, alignment), Note::slot, offset);
    for (llvm::BasicBlock* block : resumptions) {
      builder.SetInsertPoint(block->begin());
      llvm::LoadInst* const load = builder.CreateAlignedLoad(type, slot, alignment);
      set_note(*load, Note::slot, offset);
      builder.CreateStore(load, local);
    }
  }

  llvm::Value* own_slot(llvm::IRBuilder<>& builder, std::uint64_t offset, std::uint64_t bytes) {
    const auto field = [&](llvm::Type* type, std::size_t place) {
      llvm::LoadInst* const load =
          builder.CreateLoad(type, builder.CreatePtrAdd(step_.getArg(0), builder.getInt64(place)));
      load->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(step_.getContext(), {}));
      return load;
    };
    llvm::Type* const word = builder.getInt64Ty();
    llvm::Value* const array = builder.CreatePtrAdd(
        field(builder.getPtrTy(), offsetof(GroupState, carried)),
        builder.CreateMul(field(word, offsetof(GroupState, capacity)), builder.getInt64(offset)));
    return builder.CreatePtrAdd(
        array, builder.CreateMul(builder.CreateZExt(step_.getArg(1), word), builder.getInt64(bytes)));
  }

  llvm::Function& step_;
  llvm::BasicBlock& prologue_;
  std::uint64_t carried_bytes_ = 0;
  BlockSet is_resumption_;
};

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

SplitStep split_regions(llvm::Function& step) {
  Splitter splitter(step);
  const std::vector<Resumption> resumptions = splitter.run();
  splitter.promote_allocas();

  SplitStep split{.carried_bytes = splitter.carried_bytes(), .overlap = overlap_too_much(resumptions, step)};
  for (const Resumption& resumption : resumptions) split.regions.push_back(resumption.region);
  return split;
}

}  // namespace gridsan
