#include "passes/wide_accesses.hpp"

#include "passes/wide_arithmetic.hpp"

namespace gridsan {
namespace {

/// For one thread. More than this does not fit the registers.
constexpr std::uint32_t most_bytes = 16;
constexpr std::uint32_t most_granules = 4;

enum Operand : std::uint8_t { number, view, offset, stored };

class WideAccess {
 public:
  WideAccess(Emitter& emit, LaneValues& values, llvm::CallInst& marker, const Access& access,
             llvm::Value* active, llvm::BasicBlock* give_up)
      : emit_(emit),
        values_(values),
        marker_(marker),
        access_(access),
        active_(active),
        give_up_(give_up),
        writes_(marker.getType()->isVoidTy()),
        type_(writes_ ? operand(stored)->getType() : marker.getType()) {}

  llvm::Value* emit() {
    const LaneShapes& shapes = values_.shapes();
    const Stride stride = shapes.stride(operand(offset));
    const bool has_one_object = shapes.is_uniform(operand(view));
    if (!writes_ && shapes.is_uniform(&marker_)) return load_once();
    if (!has_one_object || !can_lie_side_by_side() || (stride && std::cmp_not_equal(*stride, access_.bytes)))
      return one_by_one();
    if (stride && active_ == nullptr) return side_by_side(values_.get(operand(offset)), give_up_);

    // A lane that is not active may be what fails the checks.
    llvm::BasicBlock* const scattered = emit_.new_block();
    llvm::BasicBlock* const rest = emit_.new_block();
    llvm::Value* const first = emit_.CreateFreeze(values_.lane(operand(offset), 0));
    if (!stride)
      emit_.require(values_.lies_as(values_.get(operand(offset)), first, access_.bytes), scattered);
    llvm::Value* const together = side_by_side(first, scattered);
    llvm::BasicBlock* const from_together = emit_.CreateBr(rest)->getParent();
    emit_.SetInsertPoint(scattered);
    llvm::Value* const apart = one_by_one();
    llvm::BasicBlock* const from_apart = emit_.CreateBr(rest)->getParent();
    emit_.SetInsertPoint(rest);
    if (writes_) return nullptr;
    llvm::PHINode* const loaded = emit_.CreatePHI(together->getType(), 2);
    loaded->addIncoming(together, from_together);
    loaded->addIncoming(apart, from_apart);
    return loaded;
  }

 private:
  [[nodiscard]] llvm::Value* operand(Operand which) const { return marker_.getArgOperand(which); }

  [[nodiscard]] bool can_lie_side_by_side() const {
    // To write back what is there is harmless only where no other worker can write.
    if (writes_ && active_ != nullptr && !access_.checks_races && access_.target.space != Space::shared)
      return false;
    return access_.bytes <= most_bytes && access_.bytes % access_.alignment == 0 && !type_->isIntegerTy(1) &&
           (!access_.checks_races || access_.bytes / access_.target.granule <= most_granules);
  }

  QuickPath path(llvm::Value* at_view, llvm::Value* at_offset, const Threads& threads,
                 llvm::BasicBlock* slow) {
    Access placed = access_;
    placed.target.view = at_view;
    placed.target.offset = at_offset;
    return {emit_, placed, threads, slow};
  }

  /// One value for all, though each lane must leave its stamp.
  llvm::Value* load_once() {
    if (!access_.checks_races)
      return path(values_.get(operand(view)), values_.get(operand(offset)), {emit_.thread()}, give_up_)
          .load(type_);
    one_by_one();
    Access unstamped = access_;
    unstamped.checks_races = false;
    return WideAccess(emit_, values_, marker_, unstamped, active_, give_up_).load_once();
  }

  llvm::Value* side_by_side(llvm::Value* first_offset, llvm::BasicBlock* slow) {
    QuickPath quick =
        path(values_.get(operand(view)), first_offset, {emit_.thread(), wide_lanes, active_}, slow);
    if (!writes_) return quick.load(LaneValues::wide_type(type_));
    quick.store(values_.wide(operand(stored)));
    return nullptr;
  }

  /// Gives what fetches a lane by its number.
  std::function<llvm::Value*(llvm::Value*)> by_lane(llvm::Value* value) {
    llvm::Type* const type = value->getType();
    const Stride stride = values_.shapes().stride(value);
    if (stride == 0) return [same = values_.get(value)](llvm::Value*) { return same; };
    if (stride && type->isIntegerTy()) {
      return [this, first = values_.get(value),
              step = llvm::ConstantInt::getSigned(type, *stride)](llvm::Value* lane) {
        return emit_.CreateAdd(first, emit_.CreateMul(emit_.CreateZExtOrTrunc(lane, first->getType()), step));
      };
    }
    llvm::Value* const array = scratch(type);
    emit_.CreateStore(values_.wide(value), array);
    return [this, array, type](llvm::Value* lane) -> llvm::Value* {
      return emit_.CreateAlignedLoad(type, place_in(array, type, lane), llvm::Align(1));
    };
  }

  llvm::Value* scratch(llvm::Type* type) {
    return emit_.in_prologue([&] { return emit_.CreateAlloca(LaneValues::wide_type(type)); });
  }

  llvm::Value* place_in(llvm::Value* array, llvm::Type* type, llvm::Value* lane) {
    const std::uint64_t bytes = emit_.layout().getTypeStoreSize(type);
    return emit_.CreatePtrAdd(
        array, emit_.CreateMul(emit_.CreateZExt(lane, emit_.getInt64Ty()), emit_.getInt64(bytes)));
  }

  llvm::Value* one_by_one() {
    const auto view_of = by_lane(operand(view));
    const auto offset_of = by_lane(operand(offset));
    const auto value_of = writes_ ? by_lane(operand(stored)) : nullptr;
    llvm::Value* const results = writes_ ? nullptr : scratch(type_);
    llvm::Type* const bits = emit_.getInt32Ty();
    llvm::Value* const all =
        active_ != nullptr ? emit_.CreateZExt(emit_.CreateBitCast(active_, emit_.getIntNTy(wide_lanes)), bits)
                           : emit_.getInt32((1U << wide_lanes) - 1);

    // At least one lane is active.
    llvm::BasicBlock* const before = emit_.GetInsertBlock();
    llvm::BasicBlock* const loop = emit_.new_block();
    llvm::BasicBlock* const rest = emit_.new_block();
    emit_.CreateBr(loop);
    emit_.SetInsertPoint(loop);
    llvm::PHINode* const left = emit_.CreatePHI(bits, 2);
    llvm::Value* const lane = emit_.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, left, emit_.getTrue());
    QuickPath quick = path(view_of(lane), offset_of(lane), {emit_.CreateAdd(emit_.thread(), lane)}, give_up_);
    if (writes_) {
      quick.store(value_of(lane));
    } else {
      llvm::Value* const loaded = quick.load(type_);
      emit_.CreateAlignedStore(loaded, place_in(results, type_, lane), llvm::Align(1));
    }
    llvm::Value* const others = emit_.CreateAnd(left, emit_.CreateSub(left, emit_.getInt32(1)));
    emit_.CreateCondBr(emit_.CreateIsNull(others), rest, loop);
    left->addIncoming(all, before);
    left->addIncoming(others, emit_.GetInsertBlock());
    emit_.SetInsertPoint(rest);
    return writes_ ? nullptr : emit_.CreateFreeze(emit_.CreateLoad(LaneValues::wide_type(type_), results));
  }

  Emitter& emit_;
  LaneValues& values_;
  llvm::CallInst& marker_;
  const Access& access_;
  llvm::Value* active_;
  llvm::BasicBlock* give_up_;
  bool writes_;
  llvm::Type* type_;
};

/// A boolean takes a byte by itself, but a bit in a vector.
llvm::Type* in_memory(llvm::Type* type) {
  return type->isIntegerTy(1) ? llvm::Type::getInt8Ty(type->getContext()) : type;
}

bool lies_side_by_side(const llvm::Instruction& access, const LaneShapes& shapes) {
  llvm::Type* const type = in_memory(llvm::getLoadStoreType(&access));
  const llvm::DataLayout& layout = access.getDataLayout();
  return shapes.stride(llvm::getLoadStorePointerOperand(&access)) ==
             layout.getTypeStoreSize(type).getFixedValue() &&
         !type->isAggregateType() && layout.getTypeSizeInBits(type->getScalarType()) % 8 == 0;
}

}  // namespace

llvm::Value* emit_wide_access(Emitter& emit, LaneValues& values, llvm::CallInst& marker, const Access& access,
                              llvm::Value* active, llvm::BasicBlock* give_up) {
  return WideAccess(emit, values, marker, access, active, give_up).emit();
}

bool is_wide_plain_access(const llvm::Instruction& access, const LaneShapes& shapes, bool has_mask) {
  if (lies_side_by_side(access, shapes)) return true;
  if (llvm::isa<llvm::LoadInst>(access))
    return !access.getType()->isVectorTy() && !access.getType()->isAggregateType();
  if (shapes.is_uniform(llvm::getLoadStorePointerOperand(&access)))
    return shapes.is_uniform(access.getOperand(0));
  return !has_mask;
}

llvm::Value* emit_plain_load(Emitter& emit, LaneValues& values, llvm::LoadInst& load, llvm::Value* active) {
  llvm::Type* const type = LaneValues::wide_type(load.getType());
  llvm::Type* const held = LaneValues::wide_type(in_memory(load.getType()));
  llvm::Value* const pointer = load.getPointerOperand();
  if (lies_side_by_side(load, values.shapes())) {
    llvm::Value* const first = values.get(pointer);
    return emit.CreateTrunc(
        active == nullptr
            ? static_cast<llvm::Value*>(emit.CreateAlignedLoad(held, first, load.getAlign()))
            : emit.CreateMaskedLoad(held, first, load.getAlign(), emit.repeat_lanes(active, held),
                                    llvm::Constant::getNullValue(held)),
        type);
  }
  return emit.CreateTrunc(emit.CreateMaskedGather(held, values.wide(pointer), load.getAlign(), active,
                                                  llvm::Constant::getNullValue(held)),
                          type);
}

void emit_plain_store(Emitter& emit, LaneValues& values, llvm::StoreInst& store, llvm::Value* active) {
  llvm::Value* const value = store.getValueOperand();
  llvm::Value* const pointer = store.getPointerOperand();
  if (lies_side_by_side(store, values.shapes())) {
    llvm::Type* const held = LaneValues::wide_type(in_memory(value->getType()));
    emit.store_where(active, emit.CreateZExt(values.wide(value), held), values.get(pointer),
                     store.getAlign());
    return;
  }
  for (unsigned lane = 0; lane < (values.shapes().is_uniform(pointer) ? 1 : wide_lanes); ++lane)
    emit_for_lane(emit, values, store, lane);
}

}  // namespace gridsan
