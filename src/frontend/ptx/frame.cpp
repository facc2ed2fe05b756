#include "frontend/ptx/frame.hpp"

#include <bit>

#include "frontend/ptx/environment.hpp"
#include "frontend/ptx/refusal.hpp"

namespace gridsan::ptx {
namespace {

llvm::APInt constant_bits(const Operand& operand, Type type) {
  const bool is_integer = operand.kind == Operand::Kind::integer;
  if (is_integer && type == pred) return {1, operand.value != 0 ? 1U : 0U};
  if (is_integer && !type.is_float()) return llvm::APInt(64, operand.value).sextOrTrunc(type.bits());

  require(type == f32 || type == f64 || type == b32 || type == b64, "a constant of the wrong type");
  const bool is_single = operand.kind == Operand::Kind::single_precision;
  if (is_single && type.bits() == 32) return {32, operand.value};
  auto number = std::bit_cast<double>(operand.value);
  if (is_single) number = std::bit_cast<float>(static_cast<std::uint32_t>(operand.value));
  if (is_integer) number = static_cast<double>(static_cast<std::int64_t>(operand.value));
  return type.bits() == 32 ? llvm::APInt::floatToBits(static_cast<float>(number))
                           : llvm::APInt::doubleToBits(number);
}

}  // namespace

llvm::Value* reinterpret(Builder& builder, llvm::Value* value, llvm::Type* type, bool is_signed) {
  if (value->getType() == type) return value;
  const auto integer_like = [&](llvm::Type* other) {
    return builder.getIntNTy(builder.GetInsertBlock()->getDataLayout().getTypeSizeInBits(other));
  };
  llvm::Value* const bits = builder.CreateBitOrPointerCast(value, integer_like(value->getType()));
  return builder.CreateBitOrPointerCast(builder.CreateIntCast(bits, integer_like(type), is_signed), type);
}

Frame::Frame(llvm::Function& function) : function_(function), builder_(function.getContext()), scopes_(1) {
  builder_.SetInsertPoint(new_block());
}

llvm::BasicBlock* Frame::new_block() {
  return llvm::BasicBlock::Create(function_.getContext(), "", &function_);
}

llvm::AllocaInst* Frame::new_local(llvm::Type* type) {
  llvm::BasicBlock& entry = function_.getEntryBlock();
  return Builder(&entry, entry.begin()).CreateAlloca(type);
}

void Frame::declare(const std::string& name, llvm::Value* meaning) {
  require(scopes_.back().emplace(name, meaning).second, "a name is declared twice");
}

llvm::Value* Frame::find(const std::string& name) const {
  for (const auto& scope : llvm::reverse(scopes_))
    if (const auto found = scope.find(name); found != scope.end()) return found->second;
  return nullptr;
}

llvm::BasicBlock* Frame::label(const std::string& name) const {
  auto* const block = llvm::dyn_cast_or_null<llvm::BasicBlock>(find(name));
  require(block != nullptr, "an unknown label");
  return block;
}

llvm::Value* Frame::read_as_kept(const std::string& name) {
  auto* const storage = llvm::dyn_cast_or_null<llvm::AllocaInst>(find(name));
  if (storage == nullptr) return special_register(builder_, name);
  return builder_.CreateLoad(storage->getAllocatedType(), storage);
}

llvm::Value* Frame::read(const Operand& operand, Type type) {
  switch (operand.kind) {
    case Operand::Kind::name: {
      require(!operand.is_negated || type == pred, "only a predicate can be negated");
      llvm::Value* const value =
          reinterpret(builder_, read_as_kept(operand.name), builder_.getIntNTy(type.bits()));
      return operand.is_negated ? builder_.CreateNot(value) : value;
    }
    case Operand::Kind::integer:
    case Operand::Kind::single_precision:
    case Operand::Kind::double_precision: return builder_.getInt(constant_bits(operand, type));
    default: throw Refusal("a register or a constant is expected");
  }
}

void Frame::store(llvm::AllocaInst& storage, llvm::Value* value, llvm::Value* guard) {
  if (guard != nullptr)
    value = builder_.CreateSelect(guard, value, builder_.CreateLoad(value->getType(), &storage));
  builder_.CreateStore(value, &storage);
}

void Frame::write(const Operand& operand, llvm::Value* value, bool is_signed, llvm::Value* guard) {
  require(operand.kind == Operand::Kind::name && !operand.is_negated, "a register is expected");
  if (operand.name == "_") return;
  auto* const storage = llvm::dyn_cast_or_null<llvm::AllocaInst>(find(operand.name));
  require(storage != nullptr, "an unknown register");
  store(*storage, reinterpret(builder_, value, storage->getAllocatedType(), is_signed), guard);
}

llvm::Value* Frame::read_carry() {
  require(carry_ != nullptr, "the carry comes from another statement");
  return builder_.CreateLoad(builder_.getInt1Ty(), carry_);
}

void Frame::write_carry(llvm::Value* carry, llvm::Value* guard) {
  if (carry_ == nullptr) carry_ = new_local(builder_.getInt1Ty());
  store(*carry_, carry, guard);
}

}  // namespace gridsan::ptx
