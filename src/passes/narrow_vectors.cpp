#include "passes/narrow_vectors.hpp"

#include <llvm/ADT/SmallBitVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <utility>

#include "ir/annotations.hpp"

namespace gridsan {
namespace {

using Lanes = llvm::SmallBitVector;

unsigned lane_count(const llvm::Value* vector) {
  return llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements();
}

/// The lanes of `vector` that its users look at.
Lanes lanes_used(const llvm::Value* vector) {
  const unsigned count = lane_count(vector);
  Lanes used(count);
  for (const llvm::Use& use : vector->uses()) {
    const llvm::User* const user = use.getUser();
    const auto* const index = llvm::isa<llvm::ExtractElementInst>(user)
                                  ? llvm::dyn_cast<llvm::ConstantInt>(user->getOperand(1))
                                  : nullptr;
    if (index != nullptr && index->getZExtValue() < count) {
      used.set(index->getZExtValue());
    } else if (const auto* const shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(user)) {
      const Lanes used_later = lanes_used(shuffle);
      for (const unsigned lane : used_later.set_bits()) {
        const int source = shuffle->getMaskValue(lane);
        if (source >= 0 && source / count == use.getOperandNo()) used.set(source % count);
      }
    } else {
      used.set();
    }
  }
  return used;
}

/// The load whose value `store` puts back with some lanes replaced, if that is what it does.
llvm::LoadInst* modified_load(llvm::StoreInst& store) {
  auto* const update = llvm::dyn_cast<llvm::Instruction>(store.getValueOperand());
  if (!llvm::isa_and_present<llvm::InsertElementInst, llvm::ShuffleVectorInst>(update)) return nullptr;
  auto* const load = llvm::dyn_cast<llvm::LoadInst>(update->getOperand(0));
  const bool matches = load != nullptr && load->getPointerOperand() == store.getPointerOperand() &&
                       load->getType() == update->getType() && load->hasOneUse() && update->hasOneUse();
  return matches ? load : nullptr;
}

/// The lanes that `store` changes. It leaves out those that it puts back, and padding.
Lanes lanes_stored(llvm::StoreInst& store) {
  const llvm::Value* const value = store.getValueOperand();
  const bool puts_back = modified_load(store) != nullptr;
  const unsigned count = lane_count(value);
  Lanes stored(count, true);
  if (const auto* const shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(value)) {
    const int first_lanes = static_cast<int>(lane_count(shuffle->getOperand(0)));
    const bool pads = llvm::isa<llvm::UndefValue>(shuffle->getOperand(1));
    for (unsigned lane = 0; lane < count; ++lane) {
      const int source = shuffle->getMaskValue(lane);
      stored[lane] =
          source >= 0 && !(pads && source >= first_lanes) && !(puts_back && std::cmp_equal(source, lane));
    }
  } else if (const auto* const constant = llvm::dyn_cast<llvm::Constant>(value)) {
    for (unsigned lane = 0; lane < count; ++lane)
      stored[lane] = !llvm::isa_and_present<llvm::UndefValue>(constant->getAggregateElement(lane));
  } else if (puts_back) {
    const auto* const index = llvm::dyn_cast<llvm::ConstantInt>(llvm::cast<llvm::User>(value)->getOperand(2));
    if (index != nullptr && index->getZExtValue() < count) stored.reset().set(index->getZExtValue());
  }
  return stored;
}

/// Calls `access(first, lanes, type, address, alignment)` for each run of lanes, and tags what it returns.
template <class Access, class Emit>
void for_each_run(llvm::IRBuilder<>& builder, Access& whole, const Lanes& lanes, const Emit& access) {
  llvm::Type* const lane_type = llvm::getLoadStoreType(&whole)->getScalarType();
  const std::uint64_t lane_bytes = whole.getDataLayout().getTypeStoreSize(lane_type);
  for (int first = lanes.find_first(); first >= 0;) {
    int end = first;
    while (std::cmp_less(end, lanes.size()) && lanes[end]) ++end;
    llvm::Type* const type =
        end - first == 1 ? lane_type : llvm::FixedVectorType::get(lane_type, end - first);
    llvm::Value* const address =
        builder.CreatePtrAdd(whole.getPointerOperand(), builder.getInt64(first * lane_bytes));
    Access* const part = access(first, end - first, type, address,
                                llvm::commonAlignment(whole.getAlign(), first * lane_bytes));
    part->setVolatile(whole.isVolatile());
    set_tag(*part, Tag::source);
    first = lanes.find_next(end - 1);
  }
}

void narrow(llvm::LoadInst& load) {
  const Lanes lanes = lanes_used(&load);
  const bool is_overwritten = llvm::any_of(load.getPointerOperand()->users(), llvm::IsaPred<llvm::StoreInst>);
  if (lanes.all() || (lanes.none() && !is_overwritten)) return;
  llvm::IRBuilder<> builder(&load);
  llvm::Value* value = llvm::Constant::getNullValue(load.getType());
  for_each_run(builder, load, lanes,
               [&](int first, int count, llvm::Type* type, llvm::Value* address, llvm::Align align) {
                 llvm::LoadInst* const part = builder.CreateAlignedLoad(type, address, align);
                 for (int lane = 0; lane < count; ++lane)
                   value = builder.CreateInsertElement(
                       value, count == 1 ? part : builder.CreateExtractElement(part, lane), first + lane);
                 return part;
               });
  load.replaceAllUsesWith(value);
  load.eraseFromParent();
}

void narrow(llvm::StoreInst& store) {
  const Lanes lanes = lanes_stored(store);
  if (lanes.all() || lanes.none()) return;
  llvm::IRBuilder<> builder(&store);
  llvm::Value* const value = store.getValueOperand();
  llvm::LoadInst* const load = modified_load(store);
  for_each_run(
      builder, store, lanes, [&](int first, int count, llvm::Type*, llvm::Value* address, llvm::Align align) {
        return builder.CreateAlignedStore(
            count == 1 ? builder.CreateExtractElement(value, first)
                       : builder.CreateShuffleVector(value, llvm::to_vector(llvm::seq(first, first + count))),
            address, align);
      });
  store.eraseFromParent();
  // A shuffle may move some of the loaded lanes. Narrowing the load in its turn then drops the others.
  if (load == nullptr || (!llvm::isa<llvm::InsertElementInst>(value) && lanes_used(load).any())) return;
  load->replaceAllUsesWith(llvm::Constant::getNullValue(load->getType()));
  load->eraseFromParent();
}

/// `(*p)[i] = x` becomes a store through a pointer to the lanes.
bool narrow_to_indexed_lane(llvm::StoreInst& store) {
  llvm::LoadInst* const load = modified_load(store);
  auto* const insertion = llvm::dyn_cast<llvm::InsertElementInst>(store.getValueOperand());
  if (load == nullptr || insertion == nullptr || llvm::isa<llvm::Constant>(insertion->getOperand(2)))
    return false;
  llvm::IRBuilder<> builder(&store);
  llvm::Value* const lane = insertion->getOperand(1);
  llvm::Value* const address =
      builder.CreateGEP(lane->getType(), store.getPointerOperand(), insertion->getOperand(2));
  const llvm::Align align =
      llvm::commonAlignment(store.getAlign(), store.getDataLayout().getTypeStoreSize(lane->getType()));
  set_tag(*builder.CreateAlignedStore(lane, address, align, store.isVolatile()), Tag::source);
  // The insertion stays, so that its index is checked.
  load->replaceAllUsesWith(llvm::Constant::getNullValue(load->getType()));
  load->eraseFromParent();
  store.eraseFromParent();
  return true;
}

bool is_local(const llvm::Value* address) {
  return llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address));
}

template <class Access>
std::vector<Access*> vector_accesses(llvm::Function& function) {
  std::vector<Access*> accesses;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (llvm::isa<Access>(instruction) && llvm::getLoadStoreType(&instruction)->isVectorTy())
      accesses.push_back(llvm::cast<Access>(&instruction));
  return accesses;
}

}  // namespace

void narrow_vectors(llvm::Function& function) {
  // A local is better left whole, so that it can live in a register. Nothing can race with it.
  for (llvm::StoreInst* store : vector_accesses<llvm::StoreInst>(function)) {
    if (is_local(store->getPointerOperand())) {
      if (llvm::LoadInst* const load = modified_load(*store)) set_tag(*load, Tag::source, false);
    } else if (!narrow_to_indexed_lane(*store)) {
      narrow(*store);
    }
  }
  for (llvm::LoadInst* load : vector_accesses<llvm::LoadInst>(function))
    if (!is_local(load->getPointerOperand())) narrow(*load);
}

}  // namespace gridsan
