#include "passes/shadows.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>

#include "ir/annotations.hpp"
#include "ir/intrinsics.hpp"

namespace gridsan {
namespace {

constexpr std::size_t value_buffer = offsetof(GroupState, value);
const llvm::Align unaligned(1);

/// A pointer has them since a union may travel as one.
bool has_exact_bits(const llvm::Type* type) { return !type->isFPOrFPVectorTy(); }

unsigned lane_count(const llvm::Type* type) {
  const auto* const vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

/// Whether the user's result can be undefined because this operand is. Other operands are checked.
bool passes_on(const llvm::Use& use) {
  const llvm::User* const user = use.getUser();
  if (llvm::isa<llvm::SelectInst>(user)) return use.getOperandNo() != 0;
  if (llvm::isa<llvm::CallInst>(user))
    return is_arithmetic_call(user) || intrinsic_of(user) == Intrinsic::read;
  return !llvm::isa<llvm::LoadInst>(user) && !user->getType()->isVoidTy();
}

/// `type`, with `leaf` applied to each scalar or vector in it.
llvm::Type* map_leaves(llvm::Type* type, llvm::function_ref<llvm::Type*(llvm::Type*)> leaf) {
  const auto mapped = [&](llvm::Type* part) { return map_leaves(part, leaf); };
  if (type->isArrayTy())
    return llvm::ArrayType::get(mapped(type->getArrayElementType()), type->getArrayNumElements());
  return type->isStructTy()
             ? llvm::StructType::get(type->getContext(), llvm::map_to_vector(type->subtypes(), mapped))
             : leaf(type);
}

llvm::Type* mask_type(const Emitter& emit, llvm::Type* type) {
  return map_leaves(type, [&](llvm::Type* leaf) { return emit.bits_type(leaf); });
}

/// The mask of a value whose lanes are each defined or undefined as a whole.
llvm::Value* whole_lanes(Emitter& emit, llvm::Value* origin, llvm::Type* mask) {
  if (!mask->isAggregateType()) return emit.CreateSExt(emit.CreateIsNotNull(origin), mask);
  llvm::Value* bits = llvm::Constant::getNullValue(mask);
  for (unsigned part = 0; llvm::Type* type = llvm::ExtractValueInst::getIndexedType(mask, part); ++part)
    bits = emit.CreateInsertValue(bits, whole_lanes(emit, emit.CreateExtractValue(origin, part), type), part);
  return bits;
}

}  // namespace

Shadows::Shadows(Emitter& emit, llvm::Function& step, llvm::function_ref<bool(llvm::Instruction&)> is_source)
    : emit_(emit) {
  if (!emit.variant().undefined_values) return;
  std::vector<const llvm::Value*> pending;
  for (llvm::Instruction& instruction : llvm::instructions(step))
    if (is_source(instruction)) pending.push_back(&instruction);
  while (!pending.empty()) {
    const llvm::Value* const value = pending.back();
    pending.pop_back();
    if (!tainted_.insert(value).second) continue;
    for (const llvm::Use& use : value->uses())
      if (passes_on(use)) pending.push_back(use.getUser());
  }
}

void Shadows::set(llvm::Value* value, const Shadow& shadow) {
  if (shadow.origin == nullptr || !emit_.variant().undefined_values) return;
  shadows_[value] = {shadow.origin, has_exact_bits(value->getType()) ? shadow.bits : nullptr,
                     shadow.is_computed};
}

void Shadows::replace(llvm::Instruction& old, llvm::Value* value, const Shadow& shadow) {
  // A value of its own, as `value` may be a constant, or stand for something else too.
  if (shadow.origin != nullptr) value = emit_.Insert(new llvm::FreezeInst(value));
  set(value, shadow);
  tainted_.erase(&old);
  old.replaceAllUsesWith(value);
  old.eraseFromParent();
}

llvm::Type* Shadows::origin_type(llvm::Type* type) const {
  return map_leaves(type, [&](llvm::Type* leaf) { return leaf->getWithNewType(emit_.getInt32Ty()); });
}

llvm::Value* Shadows::origin_of(llvm::Value* value) const {
  llvm::Value* const origin = of(value).origin;
  return origin != nullptr ? origin : llvm::Constant::getNullValue(origin_type(value->getType()));
}

llvm::Value* Shadows::bits_of(llvm::Value* value) {
  llvm::Value* const bits = of(value).bits;
  return bits != nullptr ? bits : whole_lanes(emit_, origin_of(value), mask_type(emit_, value->getType()));
}

llvm::Value* Shadows::larger(llvm::Value* left, llvm::Value* right) {
  if (left == nullptr || right == nullptr) return left != nullptr ? left : right;
  return emit_.CreateBinaryIntrinsic(llvm::Intrinsic::umax, left, right);
}

llvm::Value* Shadows::largest_lane(llvm::Value* origins) {
  llvm::Type* const type = origins->getType();
  if (type->isVectorTy()) return emit_.CreateIntMaxReduce(origins);
  if (!type->isAggregateType()) return origins;
  llvm::Value* largest = emit_.getInt32(0);
  for (unsigned part = 0; llvm::ExtractValueInst::getIndexedType(type, part) != nullptr; ++part)
    largest = larger(largest, largest_lane(emit_.CreateExtractValue(origins, part)));
  return largest;
}

Shadow Shadows::computed(llvm::Type* type, llvm::ArrayRef<llvm::Value*> operands) {
  if (type->isAggregateType()) {
    llvm::Value* origins = llvm::Constant::getNullValue(origin_type(type));
    for (unsigned part = 0; llvm::Type* part_type = llvm::ExtractValueInst::getIndexedType(type, part);
         ++part)
      if (llvm::Value* const origin = computed(part_type, operands).origin)
        origins = emit_.CreateInsertValue(origins, origin, part);
    return {.origin = origins, .is_computed = true};
  }

  llvm::Type* const wanted = origin_type(type);
  llvm::Value* origin = nullptr;
  bool is_computed = true;
  for (llvm::Value* operand : operands) {
    const Shadow shadow = of(operand);
    if (shadow.origin == nullptr) continue;
    is_computed &= shadow.is_computed;
    const bool lanes_match = shadow.origin->getType() == wanted;
    origin = larger(origin, lanes_match ? shadow.origin : emit_.spread(largest_lane(shadow.origin), wanted));
  }
  return {.origin = is_computed ? origin : emit_.CreateAnd(origin, ~origin::unchanged), .is_computed = true};
}

Shadow Shadows::exactly(llvm::Instruction& operation, llvm::Value* bits) {
  const auto operands = llvm::to_vector(operation.operand_values());
  Shadow shadow;
  // The program's own operation computes. One that unpacks an aggregate or a bool only moves bits.
  const auto is_bool = [](const llvm::Value* value) { return value->getType()->isIntOrIntVectorTy(1); };
  if (has_tag(operation, Tag::source) && !is_bool(&operation) && !is_bool(operands.front())) {
    shadow = computed(operation.getType(), operands);
  } else {
    for (const llvm::Value* operand : operands) shadow.origin = larger(shadow.origin, of(operand).origin);
  }
  if (shadow.origin == nullptr) return {};
  shadow.origin = emit_.CreateSelect(emit_.CreateIsNotNull(bits), shadow.origin,
                                     llvm::Constant::getNullValue(shadow.origin->getType()));
  shadow.bits = bits;
  return shadow;
}

Shadow Shadows::through_logic(llvm::BinaryOperator& logic) {
  llvm::Value* const left = logic.getOperand(0);
  llvm::Value* const right = logic.getOperand(1);
  llvm::Value* const left_bits = bits_of(left);
  llvm::Value* const right_bits = bits_of(right);
  llvm::Value* const either = emit_.CreateOr(left_bits, right_bits);
  if (logic.getOpcode() == llvm::Instruction::Xor) return exactly(logic, either);
  // A defined 0 settles an `and`, and a defined 1 an `or`.
  const auto leaves_open = [&](llvm::Value* value, llvm::Value* bits) {
    return emit_.CreateOr(logic.getOpcode() == llvm::Instruction::And ? value : emit_.CreateNot(value), bits);
  };
  return exactly(logic,
                 emit_.CreateAnd({either, leaves_open(left, left_bits), leaves_open(right, right_bits)}));
}

Shadow Shadows::through_shift(llvm::BinaryOperator& shift) {
  llvm::Value* const amount = shift.getOperand(1);
  llvm::Value* moved = emit_.CreateBinOp(shift.getOpcode(), bits_of(shift.getOperand(0)), amount);
  if (!llvm::isa<llvm::Constant>(amount)) moved = emit_.CreateFreeze(moved);
  return exactly(shift, emit_.CreateOr(moved, emit_.CreateSExt(emit_.CreateIsNotNull(origin_of(amount)),
                                                               shift.getType())));
}

Shadow Shadows::through_bitcast(llvm::CastInst& cast) {
  llvm::Value* const source = cast.getOperand(0);
  const Shadow from = of(source);
  const unsigned from_lanes = lane_count(source->getType());
  const unsigned to_lanes = lane_count(cast.getType());
  if (from_lanes == to_lanes && source->getType()->isVectorTy() == cast.getType()->isVectorTy()) return from;

  llvm::Value* const bits = emit_.CreateBitCast(bits_of(source), emit_.bits_type(cast.getType()));
  llvm::Value* const origin = emit_.spread(largest_lane(from.origin), cast.getType());
  return {emit_.CreateSelect(emit_.CreateIsNotNull(bits), origin,
                             llvm::Constant::getNullValue(origin->getType())),
          bits, from.is_computed};
}

Shadow Shadows::through_cast(llvm::CastInst& cast) {
  llvm::Value* const source = cast.getOperand(0);
  switch (cast.getOpcode()) {
    case llvm::Instruction::BitCast: return through_bitcast(cast);
    case llvm::Instruction::PtrToInt:
    case llvm::Instruction::IntToPtr:
    case llvm::Instruction::AddrSpaceCast: {
      const bool keeps_width = emit_.bits_type(source->getType()) == emit_.bits_type(cast.getType());
      return {of(source).origin, keeps_width ? of(source).bits : nullptr, of(source).is_computed};
    }
    case llvm::Instruction::Trunc:
    case llvm::Instruction::ZExt:
    case llvm::Instruction::SExt:
      return exactly(cast, emit_.CreateCast(cast.getOpcode(), bits_of(source), cast.getType()));
    default: return computed(cast.getType(), source);
  }
}

/// An instruction that picks or rearranges lanes does the same to their shadows.
Shadow Shadows::through_lanes(llvm::Instruction& move) {
  const auto apply = [&](const auto& shadow_of) -> llvm::Value* {
    const auto shadow = [&](unsigned index) { return shadow_of(move.getOperand(index)); };
    if (const auto* const shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&move))
      return emit_.CreateShuffleVector(shadow(0), shadow(1), shuffle->getShuffleMask());
    if (const auto* const part = llvm::dyn_cast<llvm::ExtractValueInst>(&move))
      return emit_.CreateExtractValue(shadow(0), part->getIndices());
    if (const auto* const part = llvm::dyn_cast<llvm::InsertValueInst>(&move))
      return emit_.CreateInsertValue(shadow(0), shadow(1), part->getIndices());
    if (llvm::isa<llvm::SelectInst>(move))
      return emit_.CreateSelect(move.getOperand(0), shadow(1), shadow(2));
    if (llvm::isa<llvm::ExtractElementInst>(move))
      return emit_.CreateExtractElement(shadow(0), move.getOperand(1));
    return emit_.CreateInsertElement(shadow(0), shadow(1), move.getOperand(2));
  };
  const auto operands = move.operand_values();
  const bool has_bits =
      has_exact_bits(move.getType()) &&
      llvm::any_of(operands, [&](const llvm::Value* operand) { return of(operand).bits != nullptr; });
  return {apply([&](llvm::Value* operand) { return origin_of(operand); }),
          has_bits ? apply([&](llvm::Value* operand) { return bits_of(operand); }) : nullptr,
          llvm::all_of(operands,
                       [&](const auto* operand) { return !of(operand).origin || of(operand).is_computed; })};
}

Shadow Shadows::as_read(llvm::CallInst& marker) {
  Shadow shadow = of(marker.getArgOperand(0));
  if (shadow.origin == nullptr) return {};
  llvm::Value* const here = emit_.CreateOr(emit_.CreateAnd(shadow.origin, origin::unchanged | origin::local),
                                           origin::make(constant_operand(marker, 1), 0));
  constexpr Origin cleared = origin::unread | origin::fetched;
  llvm::Value* const is_first = emit_.CreateICmpEQ(emit_.CreateAnd(shadow.origin, cleared),
                                                   llvm::ConstantInt::get(here->getType(), origin::unread));
  shadow.origin = emit_.CreateSelect(is_first, here, emit_.CreateAnd(shadow.origin, ~cleared));
  return shadow;
}

Shadow Shadows::through_phi(llvm::PHINode& phi) {
  phis_.push_back(&phi);
  const unsigned count = phi.getNumIncomingValues();
  return {emit_.CreatePHI(origin_type(phi.getType()), count),
          has_exact_bits(phi.getType()) ? emit_.CreatePHI(mask_type(emit_, phi.getType()), count) : nullptr};
}

Shadow Shadows::shadow_for(llvm::Instruction& instruction) {
  if (auto* const phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) return through_phi(*phi);
  if (llvm::none_of(instruction.operand_values(), [&](const auto* operand) { return of(operand).origin; }))
    return {};
  if (auto* const cast = llvm::dyn_cast<llvm::CastInst>(&instruction)) return through_cast(*cast);
  if (instruction.isBitwiseLogicOp()) return through_logic(llvm::cast<llvm::BinaryOperator>(instruction));
  if (instruction.isShift()) return through_shift(llvm::cast<llvm::BinaryOperator>(instruction));
  if (llvm::isa<llvm::FreezeInst>(instruction)) return of(instruction.getOperand(0));
  if (llvm::isa<llvm::SelectInst, llvm::ExtractElementInst, llvm::InsertElementInst, llvm::ShuffleVectorInst,
                llvm::ExtractValueInst, llvm::InsertValueInst>(instruction))
    return through_lanes(instruction);
  return computed(instruction.getType(), llvm::to_vector(instruction.operand_values()));
}

void Shadows::propagate(llvm::Instruction& instruction) {
  if (may_be_undefined(&instruction)) set(&instruction, shadow_for(instruction));
}

void Shadows::finish_phis() {
  for (llvm::PHINode* phi : phis_) {
    const Shadow shadow = of(phi);
    llvm::DenseMap<llvm::BasicBlock*, llvm::Value*> bits;  // A block that comes twice must bring one value.
    for (const auto& [value, block] : llvm::zip(phi->incoming_values(), phi->blocks())) {
      llvm::cast<llvm::PHINode>(shadow.origin)->addIncoming(origin_of(value), block);
      if (shadow.bits == nullptr) continue;
      emit_.SetInsertPoint(block->getTerminator());
      if (!bits.contains(block)) bits[block] = bits_of(value);
      llvm::cast<llvm::PHINode>(shadow.bits)->addIncoming(bits[block], block);
    }
  }
}

void Shadows::check(llvm::Value* value, Use use) {
  llvm::Value* const origins = of(value).origin;
  if (origins == nullptr) return;
  llvm::Value* const origin = largest_lane(origins);
  emit_.call_engine_if(emit_.CreateIsNotNull(origin), emit_.add_site({.kind = SiteKind::use, .use = use}),
                       origin);
}

void Shadows::send(llvm::Value* value) {
  emit_.CreateAlignedStore(value, emit_.state(value_buffer + offsetof(ValueBuffer, bytes)), unaligned);
  emit_.CreateAlignedStore(bits_of(value), emit_.state(value_buffer + offsetof(ValueBuffer, undefined)),
                           unaligned);
  if (of(value).origin != nullptr)
    emit_.CreateAlignedStore(origin_of(value), emit_.state(value_buffer + offsetof(ValueBuffer, origins)),
                             unaligned);
}

std::pair<llvm::Value*, Shadow> Shadows::receive(llvm::Type* type) {
  const auto fetch = [&](llvm::Type* as, std::size_t field) {
    return emit_.CreateAlignedLoad(as, emit_.state(value_buffer + field), unaligned);
  };
  return {fetch(type, offsetof(ValueBuffer, bytes)),
          {fetch(origin_type(type), offsetof(ValueBuffer, origins)),
           has_exact_bits(type) ? fetch(emit_.bits_type(type), offsetof(ValueBuffer, undefined)) : nullptr}};
}

}  // namespace gridsan
