#include "passes/survey_kernel.hpp"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include "ir/address_spaces.hpp"
#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"
#include "passes/object_tracer.hpp"

namespace gridsan {
namespace {

/// The objects that a pointer may lead to. The index past the last stands for `info.indirect`.
llvm::BitVector reachable(llvm::Value* pointer, ObjectTracer& tracer, const KernelInfo& info) {
  const Provenance provenance = tracer.trace(pointer);
  llvm::BitVector objects(info.objects.size() + 1);
  for (const std::uint32_t index : provenance.objects) objects.set(index);
  if (!provenance.may_be_unknown) return objects;

  const unsigned declared = pointer->getType()->getPointerAddressSpace();
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const Space space = index < info.objects.size() ? info.objects[index].space : Space::global;
    if (declared == address_space::generic || (declared == address_space::shared) == (space == Space::shared))
      objects.set(index);
  }
  return objects;
}

ObjectInfo& object_at(KernelInfo& info, std::size_t index) {
  return index < info.objects.size() ? info.objects[index] : info.indirect;
}

void survey_accesses(llvm::Function& step, ObjectTracer& tracer, KernelInfo& info) {
  for (llvm::Instruction& instruction : llvm::instructions(step)) {
    for (const PointerUse& use : pointer_uses(instruction)) {
      const llvm::BitVector objects = reachable(use.pointer, tracer, info);
      for (const unsigned index : objects.set_bits()) {
        ObjectInfo& object = object_at(info, index);
        object.read |= use.reads;
        object.written |= use.writes && object.space != Space::constant;
        object.granule = std::min(object.granule, use.granule);
      }
    }
  }
}

void survey_ordering(llvm::Function& step, ObjectTracer& tracer, KernelInfo& info) {
  bool fences = false;
  bool has_volatiles = false;
  for (llvm::Instruction& instruction : llvm::instructions(step)) {
    has_volatiles |= instruction.isVolatile() &&
                     tracer.trace(llvm::getLoadStorePointerOperand(&instruction)).space == Space::global;
    const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    switch (intrinsic_of(&instruction)) {
      case Intrinsic::query: {
        const auto what = constant_operand<GridsanQuery>(*call, 0);
        info.reads_launch_size |= what == gridsan_query_global_size || what == gridsan_query_group_count;
        break;
      }
      case Intrinsic::barrier: {
        const bool is_whole_group = spans_group(constant_operand<GridsanTeam>(*call, 0));
        info.has_global_barriers |= (operand_or(*call, 1, ~0U) & ~unsigned{gridsan_fence_shared}) != 0;
        info.has_fine_ordering |= !is_whole_group;
        fences |= operand_or(*call, 2, gridsan_scope_device) > gridsan_scope_group;
        break;
      }
      case Intrinsic::atomic: {
        const bool is_shared = tracer.trace(call->getArgOperand(0)).space == Space::shared;
        info.has_atomics = true;
        info.has_narrow_atomics |= operand_or(*call, 7, gridsan_scope_thread) <
                                   (is_shared ? gridsan_scope_group : gridsan_scope_device);
        info.has_fine_ordering |=
            (operand_or(*call, 5, ~0U) | operand_or(*call, 6, ~0U)) != gridsan_order_relaxed;
        break;
      }
      case Intrinsic::free: info.frees_memory = true; break;
      case Intrinsic::fence: fences = true; break;
      case Intrinsic::group_copy: info.has_fine_ordering = true; break;
      default: break;
    }
  }
  info.has_fine_ordering |= info.has_narrow_atomics || (fences && (info.has_atomics || has_volatiles));
}

bool ends_shared_epoch(const llvm::Instruction& instruction) {
  if (intrinsic_of(&instruction) != Intrinsic::barrier) return false;
  const auto& call = llvm::cast<llvm::CallInst>(instruction);
  return constant_operand<GridsanTeam>(call, 0) == gridsan_team_group &&
         (operand_or(call, 1, 0U) & gridsan_fence_shared) != 0;
}

/// All that a thread can do from `start` until a barrier orders shared memory.
std::vector<llvm::Instruction*> epoch_from(llvm::Instruction* start) {
  std::vector<llvm::Instruction*> accesses;
  llvm::SetVector<llvm::Instruction*> entries;
  entries.insert(start);
  for (std::size_t next = 0; next < entries.size(); ++next) {
    for (llvm::Instruction* at = entries[next]; at != nullptr && !ends_shared_epoch(*at);
         at = at->getNextNode()) {
      if (at->mayReadOrWriteMemory()) accesses.push_back(at);
      if (!at->isTerminator()) continue;
      for (llvm::BasicBlock* successor : llvm::successors(at)) entries.insert(&successor->front());
    }
  }
  return accesses;
}

void tag_race_free_reads(llvm::Function& step, ObjectTracer& tracer, const KernelInfo& info) {
  std::vector<llvm::Instruction*> starts{&step.getEntryBlock().front()};
  for (llvm::Instruction& instruction : llvm::instructions(step)) {
    if (ends_shared_epoch(instruction)) starts.push_back(instruction.getNextNode());
    auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    if (load != nullptr && tracer.trace(load->getPointerOperand()).space == Space::shared)
      set_tag(*load, Tag::race_free);
  }

  // A group copy can go on past a barrier.
  llvm::BitVector always_written(info.objects.size() + 1);
  for (llvm::CallInst* copy : calls_of(step, Intrinsic::group_copy))
    always_written |= reachable(copy->getArgOperand(0), tracer, info);

  for (llvm::Instruction* start : starts) {
    const std::vector<llvm::Instruction*> accesses = epoch_from(start);
    llvm::BitVector written = always_written;
    for (llvm::Instruction* access : accesses)
      for (const PointerUse& use : pointer_uses(*access))
        if (use.writes) written |= reachable(use.pointer, tracer, info);
    for (llvm::Instruction* access : accesses)
      if (has_tag(*access, Tag::race_free) &&
          written.anyCommon(reachable(access->getOperand(0), tracer, info)))
        set_tag(*access, Tag::race_free, false);
  }
}

/// Gives all of `objects` stamps if one has them, and the finest granule. Returns whether any changed.
bool make_alike(const llvm::BitVector& objects, KernelInfo& info) {
  bool stamped = false;
  std::uint32_t granule = max_granule;
  for (const unsigned index : objects.set_bits()) {
    stamped |= object_at(info, index).stamped;
    granule = std::min(granule, object_at(info, index).granule);
  }
  bool changed = false;
  for (const unsigned index : objects.set_bits()) {
    ObjectInfo& object = object_at(info, index);
    if (object.space == Space::thread) continue;
    changed |= std::exchange(object.stamped, stamped) != stamped;
    changed |= std::exchange(object.granule, granule) != granule;
  }
  return changed;
}

}  // namespace

void survey_kernel(llvm::Function& step, KernelInfo& info) {
  ObjectTracer tracer(info);
  survey_accesses(step, tracer, info);
  survey_ordering(step, tracer, info);
  tag_race_free_reads(step, tracer, info);
}

void choose_stamps(llvm::Function& step, const Variant& variant, KernelInfo& info) {
  if (!variant.races) return;
  llvm::BitVector global(info.objects.size() + 1);
  for (std::size_t index = 0; index < global.size(); ++index) {
    ObjectInfo& object = object_at(info, index);
    global[index] = object.space == Space::global && (object.read || object.written);
    object.stamped =
        (object.written && object.space != Space::thread) || (global[index] && variant.stamp_everything);
  }

  ObjectTracer tracer(info);
  std::vector<llvm::BitVector> families;
  if (variant.stamp_everything) families.push_back(global);
  for (llvm::Instruction& instruction : llvm::instructions(step)) {
    for (const PointerUse& use : pointer_uses(instruction)) {
      llvm::BitVector objects = reachable(use.pointer, tracer, info);
      // An object that is looked up is checked like any other that is.
      if (!tracer.trace(use.pointer).is_traced) objects.set(info.objects.size());
      if (objects.count() > 1 && !llvm::is_contained(families, objects))
        families.push_back(std::move(objects));
    }
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (const llvm::BitVector& family : families) changed |= make_alike(family, info);
  }
}

}  // namespace gridsan
