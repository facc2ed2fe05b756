#include "passes/simplify_accesses.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <optional>

#include "abi/addresses.hpp"
#include "abi/intrinsics.h"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

using Builder = llvm::IRBuilder<>;

constexpr std::uint64_t longest_straight_copy = 64;

/// Calls `leaf(type, address, alignment, indices)` for each scalar or vector in an aggregate.
template <class Leaf>
void for_each_leaf(Builder& builder, llvm::Type* type, llvm::Value* address, llvm::Align align,
                   llvm::SmallVectorImpl<unsigned>& indices, const Leaf& leaf) {
  if (!type->isAggregateType()) return leaf(type, address, align, indices);
  const llvm::DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
  const unsigned count = type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
  for (unsigned index = 0; index < count; ++index) {
    const std::int64_t offset =
        layout.getIndexedOffsetInType(type, {builder.getInt32(0), builder.getInt32(index)});
    indices.push_back(index);
    for_each_leaf(builder, llvm::ExtractValueInst::getIndexedType(type, index),
                  builder.CreatePtrAdd(address, builder.getInt64(offset)),
                  llvm::commonAlignment(align, offset), indices, leaf);
    indices.pop_back();
  }
}

/// Returns the value, if it is a load.
llvm::Value* split_aggregate(Builder& builder, llvm::Instruction& access) {
  llvm::Type* const whole = llvm::getLoadStoreType(&access);
  const bool stores = llvm::isa<llvm::StoreInst>(access);
  llvm::Value* value = stores ? access.getOperand(0) : llvm::Constant::getNullValue(whole);
  llvm::SmallVector<unsigned> path;
  for_each_leaf(
      builder, whole, llvm::getLoadStorePointerOperand(&access), llvm::getLoadStoreAlignment(&access), path,
      [&](llvm::Type* type, llvm::Value* address, llvm::Align align, llvm::ArrayRef<unsigned> indices) {
        if (stores)
          builder.CreateAlignedStore(builder.CreateExtractValue(value, indices), address, align);
        else
          value = builder.CreateInsertValue(value, builder.CreateAlignedLoad(type, address, align), indices);
      });
  return value;
}

/// Moves `bytes` bytes at `offset`, which is a multiple of that or 0, as lanes of at most four bytes.
void move_piece(Builder& builder, llvm::MemIntrinsic& bulk, llvm::Value* offset, std::uint64_t bytes) {
  const std::uint64_t lane_bytes = llvm::MinAlign(bytes, 4);
  auto* const type = llvm::FixedVectorType::get(builder.getIntNTy(8 * lane_bytes), bytes / lane_bytes);
  const auto aligned = [&](llvm::MaybeAlign align) {
    return llvm::commonAlignment(align.valueOrOne(), bytes);
  };
  llvm::Value* value = nullptr;
  if (auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(&bulk)) {
    value = builder.CreateAlignedLoad(type, builder.CreatePtrAdd(copy->getRawSource(), offset),
                                      aligned(copy->getSourceAlign()));
  } else {
    value = builder.CreateBitCast(
        builder.CreateVectorSplat(bytes, llvm::cast<llvm::MemSetInst>(bulk).getValue()), type);
  }
  builder.CreateAlignedStore(value, builder.CreatePtrAdd(bulk.getRawDest(), offset),
                             aligned(bulk.getDestAlign()));
}

void expand(Builder& builder, llvm::MemIntrinsic& bulk) {
  llvm::Value* const length = builder.CreateZExt(bulk.getLength(), builder.getInt64Ty());
  const auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(&bulk);
  if (copy != nullptr &&
      intrinsic_of(llvm::getUnderlyingObject(copy->getRawSource(), 0)) == Intrinsic::unwritten_memory) {
    call_intrinsic(builder, Intrinsic::forget, builder.getVoidTy(), {bulk.getRawDest(), length});
    return;
  }
  if (const auto* const fixed = llvm::dyn_cast<llvm::ConstantInt>(length);
      fixed != nullptr && fixed->getZExtValue() <= longest_straight_copy) {
    if (!fixed->isZero()) move_piece(builder, bulk, builder.getInt64(0), fixed->getZExtValue());
    return;
  }

  const unsigned known_zeros = llvm::computeKnownBits(length, bulk.getDataLayout()).countMinTrailingZeros();
  const unsigned shift = std::min(known_zeros, 4U);
  llvm::Value* const count = builder.CreateLShr(length, shift);
  llvm::Instruction* const when_any =
      llvm::SplitBlockAndInsertIfThen(builder.CreateIsNotNull(count), &bulk, false);
  const auto [body, counter] = llvm::SplitBlockAndInsertSimpleForLoop(count, when_any->getIterator());
  builder.SetInsertPoint(body);
  builder.SetCurrentDebugLocation(bulk.getDebugLoc());
  llvm::Value* index = counter;
  if (llvm::isa<llvm::MemMoveInst>(bulk)) {
    llvm::Value* const backwards =
        builder.CreateICmpUGT(builder.CreatePtrToInt(bulk.getRawDest(), count->getType()),
                              builder.CreatePtrToInt(copy->getRawSource(), count->getType()));
    index = builder.CreateSelect(backwards, builder.CreateAdd(count, builder.CreateNot(index)), index);
  }
  move_piece(builder, bulk, builder.CreateShl(index, shift), std::uint64_t{1} << shift);
}

llvm::Value* order_of(Builder& builder, llvm::AtomicOrdering order) {
  return builder.getInt32((llvm::isAcquireOrStronger(order) ? gridsan_order_acquire : 0) |
                          (llvm::isReleaseOrStronger(order) ? gridsan_order_release : 0));
}

struct AtomicOperation {
  GridsanOperator op;
  llvm::Value* address;
  llvm::Value* value;
  llvm::AtomicOrdering order;
  bool is_signed = false;
  llvm::Value* expected = nullptr;
  llvm::AtomicOrdering failure_order = llvm::AtomicOrdering::Monotonic;
};

std::optional<AtomicOperation> describe_update(llvm::AtomicRMWInst& update) {
  const auto as = [&](GridsanOperator op, bool is_signed = false) {
    return AtomicOperation{op, update.getPointerOperand(), update.getValOperand(), update.getOrdering(),
                           is_signed};
  };
  using enum llvm::AtomicRMWInst::BinOp;
  switch (update.getOperation()) {
    case Xchg: return as(gridsan_op_exchange);
    case Add:
    case FAdd: return as(gridsan_op_add);
    case Sub:
    case FSub: return as(gridsan_op_sub);
    case And: return as(gridsan_op_and);
    case Or: return as(gridsan_op_or);
    case Xor: return as(gridsan_op_xor);
    case Max:
    case FMax: return as(gridsan_op_max, true);
    case Min:
    case FMin: return as(gridsan_op_min, true);
    case UMax: return as(gridsan_op_max);
    case UMin: return as(gridsan_op_min);
    default: return std::nullopt;
  }
}

std::optional<AtomicOperation> describe_atomic(llvm::Instruction& instruction) {
  if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    return {{gridsan_op_load, load->getPointerOperand(), llvm::Constant::getNullValue(load->getType()),
             load->getOrdering()}};
  if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    return {{gridsan_op_store, store->getPointerOperand(), store->getValueOperand(), store->getOrdering()}};
  if (auto* const swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    return {{gridsan_op_compare_exchange, swap->getPointerOperand(), swap->getNewValOperand(),
             swap->getSuccessOrdering(), false, swap->getCompareOperand(), swap->getFailureOrdering()}};
  }
  return describe_update(llvm::cast<llvm::AtomicRMWInst>(instruction));
}

/// Returns the result, or null if the engine has no such operation.
llvm::Value* call_atomic(Builder& builder, llvm::Instruction& instruction) {
  const std::optional<AtomicOperation> atomic = describe_atomic(instruction);
  if (!atomic) return nullptr;
  llvm::Type* const type = atomic->value->getType();
  const std::uint64_t bits = instruction.getDataLayout().getTypeSizeInBits(type);
  if (bits > 64 || type->isVectorTy() || type->isBFloatTy()) return nullptr;
  const unsigned width = llvm::Log2_64(bits / 8);
  const unsigned code = type->isFloatingPointTy() ? gridsan_type_f16 + width - 1
                                                  : gridsan_type_i8 + 2 * width + (atomic->is_signed ? 0 : 1);
  llvm::Type* const integer = builder.getIntNTy(bits);
  const auto widened = [&](llvm::Value* value) -> llvm::Value* {
    if (value == nullptr) return builder.getInt64(0);
    return builder.CreateZExt(builder.CreateBitOrPointerCast(value, integer), builder.getInt64Ty());
  };
  llvm::Value* const result =
      call_intrinsic(builder, Intrinsic::atomic, builder.getInt64Ty(),
                     {atomic->address, builder.getInt32(atomic->op), builder.getInt32(code),
                      widened(atomic->value), widened(atomic->expected), order_of(builder, atomic->order),
                      order_of(builder, atomic->failure_order), builder.getInt32(gridsan_scope_device)});
  llvm::Value* const old = builder.CreateBitOrPointerCast(builder.CreateTrunc(result, integer), type);
  if (atomic->expected == nullptr) return old;
  llvm::Value* const pair =
      builder.CreateInsertValue(llvm::Constant::getNullValue(instruction.getType()), old, 0);
  return builder.CreateInsertValue(pair, builder.CreateICmpEQ(old, atomic->expected), 1);
}

constexpr std::uint64_t first_address = addresses::in_slot(addresses::first_launch_slot);

llvm::Value* shorten_address(Builder& builder, llvm::Value* pointer) {
  llvm::Value* const address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  llvm::Value* const index = builder.CreateSub(builder.CreateLShr(address, addresses::slot_shift),
                                               builder.getInt64(addresses::first_launch_slot));
  return builder.CreateTrunc(
      builder.CreateAdd(builder.CreateShl(index, addresses::short_slot_shift), address),
      builder.getInt32Ty());
}

llvm::Value* lengthen_address(Builder& builder, llvm::Value* short_address, llvm::Type* type) {
  llvm::Value* const address = builder.CreateZExt(short_address, builder.getInt64Ty());
  constexpr std::uint64_t half_a_slot = std::uint64_t{1} << (addresses::short_slot_shift - 1);
  llvm::Value* const index = builder.CreateLShr(builder.CreateAdd(address, builder.getInt64(half_a_slot)),
                                                addresses::short_slot_shift);
  llvm::Value* const offset =
      builder.CreateSub(address, builder.CreateShl(index, addresses::short_slot_shift));
  llvm::Value* const start =
      builder.CreateAdd(builder.CreateShl(index, addresses::slot_shift), builder.getInt64(first_address));
  return builder.CreateIntToPtr(builder.CreateAdd(start, offset), type);
}

/// A first member inherits the alignment of its struct, and CUB keeps structs that ask for 32 bytes in
/// storage that has 16. No device joins narrower accesses into one of more than 16 bytes, so that does no
/// harm.
void limit_alignment(llvm::Instruction& access) {
  const std::uint64_t bytes = access.getDataLayout().getTypeAllocSize(llvm::getLoadStoreType(&access));
  const llvm::Align most(llvm::PowerOf2Ceil(std::max<std::uint64_t>(bytes, 16)));
  llvm::setLoadStoreAlignment(&access, std::min(llvm::getLoadStoreAlignment(&access), most));
}

}  // namespace

void simplify_accesses(llvm::Function& step) {
  const auto original = llvm::to_vector(llvm::make_pointer_range(llvm::instructions(step)));
  for (llvm::Instruction* instruction : original) {
    Builder builder(instruction);
    llvm::Value* result = nullptr;
    if (auto* const bulk = llvm::dyn_cast<llvm::MemIntrinsic>(instruction)) {
      expand(builder, *bulk);
    } else if (const auto* const fence = llvm::dyn_cast<llvm::FenceInst>(instruction)) {
      call_intrinsic(builder, Intrinsic::fence, builder.getVoidTy(),
                     {builder.getInt32(gridsan_fence_shared | gridsan_fence_global),
                      order_of(builder, fence->getOrdering()), builder.getInt32(gridsan_scope_device)});
    } else if (intrinsic_of(instruction) == Intrinsic::shared_address) {
      result = shorten_address(builder, instruction->getOperand(0));
    } else if (intrinsic_of(instruction) == Intrinsic::shared_pointer) {
      result = lengthen_address(builder, instruction->getOperand(0), instruction->getType());
    } else if (instruction->isAtomic()) {
      result = call_atomic(builder, *instruction);
      if (result == nullptr) continue;
    } else if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) &&
               llvm::getLoadStoreType(instruction)->isAggregateType()) {
      result = split_aggregate(builder, *instruction);
    } else {
      continue;
    }
    if (!instruction->use_empty()) instruction->replaceAllUsesWith(result);
    instruction->eraseFromParent();
  }
  for (llvm::Instruction& instruction : llvm::instructions(step))
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) limit_alignment(instruction);
}

}  // namespace gridsan
