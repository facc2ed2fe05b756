#include "passes/promote_locals.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "ir/llvm_passes.hpp"
#include "ir/sites.hpp"
#include "passes/index_lanes.hpp"

namespace gridsan {
namespace {

/// Each round frees the locals whose addresses were held by those of the round before.
constexpr int most_rounds = 12;
constexpr std::uint64_t largest_promoted = 4096;

/// The loads and stores of a local, if nothing but sound accesses at constant offsets is done with it.
class SoundAccesses {
 public:
  explicit SoundAccesses(llvm::AllocaInst& local)
      : layout_(local.getDataLayout()), size_(layout_.getTypeAllocSize(local.getAllocatedType())) {
    sound_ =
        local.isStaticAlloca() && !local.isArrayAllocation() && size_ <= largest_promoted && visit(local, 0);
  }

  explicit operator bool() const { return sound_; }
  [[nodiscard]] const std::vector<llvm::Instruction*>& all() const { return accesses_; }

 private:
  bool visit(llvm::Value& address, std::uint64_t offset) {
    return llvm::all_of(address.uses(), [&](llvm::Use& use) { return visit(use, offset); });
  }

  bool visit(llvm::Use& use, std::uint64_t offset) {
    auto* const user = llvm::cast<llvm::Instruction>(use.getUser());
    if (auto* const element = llvm::dyn_cast<llvm::GetElementPtrInst>(user)) {
      llvm::APInt step(64, 0);
      return element->accumulateConstantOffset(layout_, step) &&
             visit(*element, offset + step.getZExtValue());
    }
    if (const auto* const bulk = llvm::dyn_cast<llvm::MemIntrinsic>(user)) {
      const auto* const length = llvm::dyn_cast<llvm::ConstantInt>(bulk->getLength());
      return length != nullptr && fits(offset, length->getZExtValue());
    }
    const bool is_access =
        llvm::isa<llvm::LoadInst>(user) || (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 1);
    if (!is_access || user->isAtomic()) return false;
    accesses_.push_back(user);
    return fits(offset, layout_.getTypeStoreSize(llvm::getLoadStoreType(user))) &&
           llvm::isAligned(llvm::getLoadStoreAlignment(user), offset);
  }

  [[nodiscard]] bool fits(std::uint64_t offset, std::uint64_t bytes) const {
    return offset <= size_ && bytes <= size_ - offset;
  }

  const llvm::DataLayout& layout_;
  std::uint64_t size_;
  std::vector<llvm::Instruction*> accesses_;
  bool sound_ = false;
};

void mark_read(llvm::LoadInst& load, const llvm::AllocaInst& local, KernelInfo& info) {
  // A marker would hide which object a pointer is from.
  if (!has_tag(load, Tag::source) || load.getType()->isAggregateType() || load.getType()->isPointerTy())
    return;
  Site site{.kind = SiteKind::variable};
  if (const llvm::DILocalVariable* const variable = variable_of(local)) {
    site.name = variable->getName();
    site.declared = position_of(*variable);
  }
  llvm::IRBuilder<> builder(load.getNextNode());
  llvm::CallInst* const marker =
      call_intrinsic(builder, Intrinsic::read, load.getType(),
                     {&load, builder.getInt32(add_site(info, load.getDebugLoc(), site))});
  load.replaceUsesWithIf(marker, [&](const llvm::Use& use) { return use.getUser() != marker; });
}

/// Readies the sound locals for SROA, and hides the rest from it: it would delete an overrun, and read
/// both sides of a choice between pointers. Returns the number of sound ones.
std::size_t choose_locals(llvm::Function& step, KernelInfo& info) {
  std::vector<llvm::AllocaInst*> locals;
  for (llvm::Instruction& instruction : step.getEntryBlock())
    if (auto* const local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) locals.push_back(local);

  std::size_t chosen = 0;
  for (llvm::AllocaInst* local : locals) {
    const SoundAccesses accesses(*local);
    if (!accesses) {
      llvm::IRBuilder<> builder(step.getEntryBlock().getTerminator());
      call_intrinsic(builder, Intrinsic::pin, builder.getVoidTy(), local);
      continue;
    }
    ++chosen;
    for (llvm::Instruction* access : accesses.all()) {
      if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(access)) store->setVolatile(false);
      if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(access)) {
        load->setVolatile(false);
        if (has_tag(*local, Tag::may_be_unwritten)) mark_read(*load, *local, info);
      }
    }
    set_tag(*local, Tag::may_be_unwritten, false);
  }
  return chosen;
}

llvm::Value* folded(llvm::Instruction& instruction) {
  // A small struct is returned as a pair, which would hide the object of a pointer in it.
  if (auto* const part = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction))
    if (llvm::Value* const value = llvm::FindInsertedValue(part->getAggregateOperand(), part->getIndices());
        value != nullptr && !llvm::isa<llvm::UndefValue>(value))
      return value;
  if (intrinsic_of(&instruction) == Intrinsic::read)
    return llvm::dyn_cast<llvm::Constant>(instruction.getOperand(0));
  if (instruction.mayReadOrWriteMemory() || instruction.getType()->isFPOrFPVectorTy()) return nullptr;
  llvm::Constant* const value = llvm::ConstantFoldInstruction(&instruction, instruction.getDataLayout());
  // Poison comes of a fault, which must stay to be found.
  const bool is_faulty =
      value != nullptr && (llvm::isa<llvm::UndefValue>(value) || value->containsUndefOrPoisonElement());
  return is_faulty ? nullptr : value;
}

/// Returns whether anything changed.
bool fold_constants(llvm::Function& step) {
  bool changed = false;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&step)) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(*block)) {
      llvm::Value* const value = folded(instruction);
      if (value == nullptr) continue;
      instruction.replaceAllUsesWith(value);
      instruction.eraseFromParent();
      changed = true;
    }
    changed |= llvm::ConstantFoldTerminator(block);
  }
  return llvm::EliminateUnreachableBlocks(step) || changed;
}

/// SROA leaves loads from unwritten memory where it has split a copy from it.
void fold_unwritten_loads(llvm::Function& step) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(step))) {
    auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    const llvm::Value* const source =
        load != nullptr ? llvm::getUnderlyingObject(load->getPointerOperand(), 0) : load;
    if (source == nullptr || intrinsic_of(source) != Intrinsic::unwritten_memory) continue;
    llvm::IRBuilder<> builder(load);
    load->replaceAllUsesWith(call_intrinsic(builder, Intrinsic::unwritten, load->getType(),
                                            llvm::cast<llvm::User>(source)->getOperand(0)));
    load->eraseFromParent();
  }
}

/// Whether it starts the life of an array that nothing else touches, which SROA leaves alone.
bool starts_idle_local(const llvm::User* user) {
  const auto starts_life = [](const llvm::User* each) {
    const auto* const copy = llvm::dyn_cast<llvm::MemCpyInst>(each);
    return copy != nullptr && intrinsic_of(copy->getRawSource()) == Intrinsic::unwritten_memory;
  };
  return starts_life(user) && llvm::isa<llvm::AllocaInst>(user->getOperand(0)) &&
         llvm::all_of(user->getOperand(0)->users(), starts_life);
}

/// Erases what promotion has left unused, some of which still holds the address of a local.
void drop_leftovers(llvm::Function& step) {
  for (llvm::BasicBlock* block : llvm::post_order(&step)) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::reverse(*block))) {
      const Intrinsic intrinsic = intrinsic_of(&instruction);
      const bool has_no_effect =
          llvm::isa<llvm::InsertValueInst, llvm::GetElementPtrInst, llvm::AllocaInst>(instruction) ||
          intrinsic == Intrinsic::unwritten || intrinsic == Intrinsic::unwritten_memory;
      if ((has_no_effect && instruction.use_empty()) || starts_idle_local(&instruction))
        instruction.eraseFromParent();
    }
  }
}

/// Keeps only the `read` markers that a value which nothing has read yet can reach.
void drop_idle_markers(llvm::Function& step) {
  llvm::SetVector<const llvm::Value*> unread;
  for (const llvm::Instruction& instruction : llvm::instructions(step)) {
    const bool is_copied = llvm::isa<llvm::LoadInst>(instruction) && !has_tag(instruction, Tag::source);
    if (is_copied || intrinsic_of(&instruction) == Intrinsic::unwritten) unread.insert(&instruction);
  }
  for (std::size_t next = 0; next < unread.size(); ++next)
    for (const llvm::User* user : unread[next]->users())
      if (!llvm::isa<llvm::CallInst, llvm::LoadInst>(user)) unread.insert(user);
  for (llvm::CallInst* marker : calls_of(step, Intrinsic::read)) {
    if (unread.contains(marker->getArgOperand(0))) continue;
    marker->replaceAllUsesWith(marker->getArgOperand(0));
    marker->eraseFromParent();
  }
}

}  // namespace

void promote_locals(llvm::Function& step, KernelInfo& info) {
  llvm::EliminateUnreachableBlocks(step);
  for (int round = 0; round < most_rounds; ++round) {
    const unsigned size_before = step.getInstructionCount();
    const std::size_t chosen = choose_locals(step, info);
    if (chosen != 0) run_llvm_passes(step, "sroa<preserve-cfg>");
    for (llvm::CallInst* pin : calls_of(step, Intrinsic::pin)) pin->eraseFromParent();
    fold_unwritten_loads(step);
    const bool folded_any = fold_constants(step);
    drop_leftovers(step);
    if (index_lanes(step)) continue;
    if (!folded_any && (chosen == 0 || step.getInstructionCount() == size_before)) break;
  }
  drop_idle_markers(step);
}

}  // namespace gridsan
