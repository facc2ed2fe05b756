// A 128-bit access is two of 64 bits under a sequence lock, for CUB reads a status and a value with one such
// load and must never see them torn. The lock's own accesses are relaxed, so they order nothing for the race
// check, and a reader writes nothing, so a loop that waits on one is still seen to wait.
#include "frontend/ptx/atomics.hpp"

#include "frontend/ptx/environment.hpp"
#include "ir/address_spaces.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan::ptx {
namespace {

GridsanType engine_type(Type type) {
  require(type.lanes == 1 && type.kind != Type::Kind::brain_float, "an atomic of this type");
  if (type == f16) return gridsan_type_f16;
  if (type == f32) return gridsan_type_f32;
  if (type == f64) return gridsan_type_f64;
  switch (type.bits()) {
    case 8: return type.is_signed() ? gridsan_type_i8 : gridsan_type_u8;
    case 16: return type.is_signed() ? gridsan_type_i16 : gridsan_type_u16;
    case 32: return type.is_signed() ? gridsan_type_i32 : gridsan_type_u32;
    case 64: return type.is_signed() ? gridsan_type_i64 : gridsan_type_u64;
    default: throw Refusal("an atomic of this size");
  }
}

/// The part of `order` that `op` can have.
int order_for(GridsanOperator op, GridsanOrder order) {
  if (op == gridsan_op_load) return order & gridsan_order_acquire;
  return op == gridsan_op_store ? order & gridsan_order_release : order;
}

}  // namespace

llvm::Value* AtomicAccess::apply(GridsanOperator op, llvm::Value* value, llvm::Value* expected) const {
  if (type_.bits() != 128) return call_engine(op, value, expected);
  return op == gridsan_op_load ? load_wide() : change_wide(op, value, expected);
}

llvm::Value* AtomicAccess::call_engine(GridsanOperator op, llvm::Value* value, llvm::Value* expected) const {
  Builder& builder = frame_.builder();
  const auto word = [&](llvm::Value* bits) {
    return bits != nullptr ? builder.CreateZExt(bits, builder.getInt64Ty()) : builder.getInt64(0);
  };
  llvm::Value* const old =
      call_intrinsic(builder, Intrinsic::atomic, builder.getInt64Ty(),
                     {pointer_, builder.getInt32(op), builder.getInt32(engine_type(type_)), word(value),
                      word(expected), builder.getInt32(order_for(op, order_)),
                      builder.getInt32(order_for(gridsan_op_load, order_)), builder.getInt32(scope_)});
  return builder.CreateTrunc(old, builder.getIntNTy(type_.bits()));
}

void AtomicAccess::repeat_until(llvm::function_ref<llvm::Value*()> attempt) const {
  Builder& builder = frame_.builder();
  llvm::BasicBlock* const loop = frame_.new_block();
  llvm::BasicBlock* const done = frame_.new_block();
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  builder.CreateCondBr(attempt(), done, loop);
  builder.SetInsertPoint(done);
}

llvm::Value* AtomicAccess::update(Update function) const {
  const Type bits{Type::Kind::bits, type_.bits()};
  llvm::Value* old = nullptr;
  repeat_until([&] {
    old = AtomicAccess(frame_, pointer_, bits, gridsan_order_relaxed, scope_).apply(gridsan_op_load);
    const AtomicAccess access(frame_, pointer_, bits, order_, scope_);
    return frame_.builder().CreateICmpEQ(access.apply(gridsan_op_compare_exchange, function(old), old), old);
  });
  return old;
}

AtomicAccess AtomicAccess::half(unsigned index) const {
  Builder& builder = frame_.builder();
  return {frame_, builder.CreatePtrAdd(pointer_, builder.getInt64(8 * index)), b64, order_, scope_};
}

/// It is odd while a write is under way.
AtomicAccess AtomicAccess::sequence_number() const {
  return {frame_, reserved_memory(frame_.builder(), "wide.atomics", address_space::global, 8), b64,
          gridsan_order_relaxed, gridsan_scope_device};
}

llvm::Value* AtomicAccess::load_wide() const {
  Builder& builder = frame_.builder();
  llvm::Value* value = nullptr;
  repeat_until([&] {
    llvm::Value* const even = builder.CreateAnd(sequence_number().apply(gridsan_op_load), ~1ULL);
    value = join(builder, {half(0).apply(gridsan_op_load), half(1).apply(gridsan_op_load)});
    return builder.CreateICmpEQ(sequence_number().apply(gridsan_op_load), even);
  });
  return value;
}

llvm::Value* AtomicAccess::change_wide(GridsanOperator op, llvm::Value* value, llvm::Value* expected) const {
  require(op == gridsan_op_store || op == gridsan_op_exchange || op == gridsan_op_compare_exchange,
          "this operator on 128 bits");
  Builder& builder = frame_.builder();
  llvm::Value* const one = builder.getInt64(1);
  // The write is inside the loop, so that no thread is suspended while it holds the lock.
  llvm::AllocaInst* const old = frame_.new_local(value->getType());
  repeat_until([&] {
    llvm::Value* const has_lock =
        builder.CreateIsNull(builder.CreateAnd(sequence_number().apply(gridsan_op_or, one), 1));
    llvm::BasicBlock* const locked = frame_.new_block();
    llvm::BasicBlock* const unlocked = frame_.new_block();
    builder.CreateCondBr(has_lock, locked, unlocked);
    builder.SetInsertPoint(locked);
    if (expected != nullptr) {
      llvm::Value* const now =
          join(builder, {half(0).apply(gridsan_op_load), half(1).apply(gridsan_op_load)});
      value = pick(builder, builder.CreateICmpEQ(now, expected), value, now);
    }
    const GridsanOperator write = op == gridsan_op_store ? op : gridsan_op_exchange;
    const Values halves = split(builder, value, 2);
    builder.CreateStore(join(builder, {half(0).apply(write, halves[0]), half(1).apply(write, halves[1])}),
                        old);
    sequence_number().apply(gridsan_op_add, one);
    builder.CreateBr(unlocked);
    builder.SetInsertPoint(unlocked);
    return has_lock;
  });
  return builder.CreateLoad(value->getType(), old);
}

}  // namespace gridsan::ptx
