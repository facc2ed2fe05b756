#include "analysis/memory_model.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>

#include "ir/address_spaces.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

bool fences_shared_memory(const llvm::Instruction& instruction) {
  if (intrinsic_of(&instruction) != Intrinsic::barrier) return false;
  const auto& call = llvm::cast<llvm::CallInst>(instruction);
  return spans_group(constant_operand<GridsanTeam>(call, 0)) &&
         (operand_or(call, 1, 0U) & gridsan_fence_shared) != 0;
}

/// Whether `test` holds for anything that some thread can do between the two barriers around `middle`.
bool any_in_epoch(llvm::Instruction& middle, llvm::function_ref<bool(llvm::Instruction&)> test) {
  llvm::SetVector<llvm::Instruction*> before;
  before.insert(&middle);
  for (std::size_t next = 0; next < before.size(); ++next) {
    llvm::Instruction* const at = before[next];
    if (fences_shared_memory(*at)) continue;
    if (at->getPrevNode() != nullptr)
      before.insert(at->getPrevNode());
    else
      for (llvm::BasicBlock* from : llvm::predecessors(at->getParent())) before.insert(from->getTerminator());
  }
  llvm::SetVector<llvm::Instruction*> after;
  for (llvm::Instruction* at : before) after.insert(fences_shared_memory(*at) ? at->getNextNode() : at);
  for (std::size_t next = 0; next < after.size(); ++next) {
    llvm::Instruction* const at = after[next];
    if (fences_shared_memory(*at)) continue;
    if (test(*at)) return true;
    if (!at->isTerminator())
      after.insert(at->getNextNode());
    else
      for (llvm::BasicBlock* to : llvm::successors(at)) after.insert(&to->front());
  }
  return false;
}

}  // namespace

MemoryModel::MemoryModel(const KernelGraph& graph) : graph_(graph) {
  for (llvm::BasicBlock* block : graph.order()) {
    for (llvm::Instruction& instruction : *block) {
      note_ordering(instruction);
      note_escapes(instruction);
    }
  }
}

void MemoryModel::note_ordering(llvm::Instruction& instruction) {
  has_atomics_ |= instruction.isVolatile();
  auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  switch (intrinsic_of(&instruction)) {
    case Intrinsic::atomic:
      has_atomics_ = true;
      has_fences_ |= (operand_or(*call, 5, ~0U) | operand_or(*call, 6, ~0U)) != gridsan_order_relaxed;
      break;
    case Intrinsic::fence: has_fences_ = true; break;
    case Intrinsic::barrier:
      has_fences_ |= operand_or(*call, 2, gridsan_scope_device) > gridsan_scope_group;
      // Lanes that are all at one barrier pass it together, and so are on the same side of it at a read.
      if (llvm::Value* const mask = mask_of(*call)) {
        const auto* const fixed = llvm::dyn_cast<llvm::ConstantInt>(mask);
        has_loose_barriers_ |= fixed == nullptr || fixed->getValue().countr_one() < 32;
      }
      break;
    default: break;
  }
}

void MemoryModel::note_escapes(llvm::Instruction& instruction) {
  if (!llvm::isa<llvm::StoreInst, llvm::PtrToIntInst, llvm::InsertValueInst, llvm::InsertElementInst,
                 llvm::BitCastInst>(instruction) &&
      !is_arithmetic_call(&instruction) && intrinsic_of(&instruction) != Intrinsic::read)
    return;
  for (const llvm::Use& operand : instruction.operands()) {
    const bool is_address = llvm::isa<llvm::StoreInst>(instruction) && operand.getOperandNo() == 1;
    if (is_address || !operand->getType()->isPointerTy()) continue;
    for (const std::uint32_t object : graph_.trace(operand).objects)
      if (graph_.info().objects[object].space == Space::thread && !llvm::is_contained(escaped_, object))
        escaped_.push_back(object);
  }
}

llvm::SmallVector<std::uint32_t, 2> MemoryModel::private_objects(llvm::Value* pointer) const {
  Provenance provenance = graph_.trace(pointer);
  llvm::erase_if(provenance.objects,
                 [&](std::uint32_t object) { return graph_.info().objects[object].space != Space::thread; });
  if (provenance.may_be_unknown && pointer->getType()->getPointerAddressSpace() == address_space::generic)
    provenance.objects.append(escaped_);
  return provenance.objects;
}

bool MemoryModel::is_written(const Provenance& provenance) const {
  return provenance.may_be_unknown || llvm::any_of(provenance.objects, [&](std::uint32_t object) {
           return graph_.info().objects[object].written &&
                  graph_.info().objects[object].space != Space::thread;
         });
}

bool MemoryModel::has_write_nearby(llvm::Instruction& read, const Provenance& provenance) const {
  // Other groups can write to anything else at any time.
  if (!provenance.is_traced || provenance.space != Space::shared) return true;
  return any_in_epoch(read, [&](llvm::Instruction& other) {
    return llvm::any_of(pointer_uses(other), [&](const PointerUse& use) {
      if (!use.writes) return false;
      const Provenance target = graph_.trace(use.pointer);
      return target.may_be_unknown || llvm::any_of(target.objects, [&](std::uint32_t object) {
               return llvm::is_contained(provenance.objects, object);
             });
    });
  });
}

bool MemoryModel::is_steady(llvm::Instruction& read) const {
  if (const auto known = steady_.find(&read); known != steady_.end()) return known->second;
  const PointerUse use = pointer_uses(read).front();
  const Provenance provenance = graph_.trace(use.pointer);
  const bool may_be_ordered = (has_atomics_ && has_fences_) || has_loose_barriers_ || read.isVolatile() ||
                              intrinsic_of(&read) == Intrinsic::atomic;
  return steady_[&read] = !use.writes &&
                          (!is_written(provenance) || !may_be_ordered || !has_write_nearby(read, provenance));
}

}  // namespace gridsan
