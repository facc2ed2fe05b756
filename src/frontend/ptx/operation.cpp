#include "frontend/ptx/operation.hpp"

#include <algorithm>

namespace gridsan::ptx {

Operation::Operation(Frame& frame, const Instruction& instruction)
    : frame_(frame),
      instruction_(instruction),
      modifiers_(instruction.modifiers),
      is_operand_used_(instruction.operands.size()) {
  if (instruction.guard) guard_ = frame.read(*instruction.guard, pred);
}

bool Operation::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::string Operation::take_any(std::initializer_list<std::string_view> choices) {
  for (const std::string_view choice : choices)
    if (take(choice)) return std::string(choice);
  return {};
}

std::string Operation::take_one_of(std::initializer_list<std::string_view> choices) {
  std::string choice = take_any(choices);
  require(!choice.empty(), "a modifier is missing");
  return choice;
}

bool Operation::take_prefixed(std::string_view prefix) {
  return std::erase_if(modifiers_, [&](const std::string& each) { return each.starts_with(prefix); }) != 0;
}

Type Operation::take_type() {
  const auto found =
      std::ranges::find_if(modifiers_, [](auto& each) { return type_named(each).has_value(); });
  require(found != modifiers_.end(), "a type is missing");
  const Type type = *type_named(*found);
  modifiers_.erase(found);
  return type;
}

bool Operation::has_float_type() const {
  return std::ranges::any_of(modifiers_,
                             [](auto& each) { return type_named(each).value_or(pred).is_float(); });
}

const Operand& Operation::operand(std::size_t index) {
  require(index < operand_count(), "an operand is missing");
  is_operand_used_[index] = true;
  return instruction_.operands[index];
}

std::uint64_t Operation::constant(std::size_t index) {
  require(operand(index).kind == Operand::Kind::integer, "a constant is expected");
  return operand(index).value;
}

llvm::ArrayRef<Operand> Operation::parts(std::size_t index, std::size_t count) {
  const Operand& whole = operand(index);
  const auto found =
      whole.kind == Operand::Kind::vector ? llvm::ArrayRef(whole.parts) : llvm::ArrayRef(whole);
  require(found.size() == count, "a vector of the wrong length");
  return found;
}

llvm::Value* Operation::read_vector(std::size_t index, Type element, std::size_t count) {
  Values values;
  for (const Operand& part : parts(index, count)) values.push_back(frame_.read(part, element));
  return join(builder(), values);
}

void Operation::write_to(const Operand& target, llvm::Value* value, bool is_signed) {
  frame_.write(target, value, is_signed, guard_);
}

void Operation::write_vector(llvm::Value* value, Type element, std::size_t count) {
  const Values values = split(builder(), value, count);
  for (const auto [target, part] : llvm::zip(parts(0, count), values))
    write_to(target, part, element.is_signed());
}

void Operation::write_pair(llvm::Value* first, llvm::Value* second) {
  const Operand& target = operand(0);
  const bool is_pair = target.kind == Operand::Kind::pair;
  write_to(is_pair ? target.parts[0] : target, first, false);
  if (is_pair) write_to(target.parts[1], second, false);
}

llvm::Value* Operation::map_lanes(Type type, unsigned count,
                                  llvm::function_ref<llvm::Value*(const Values&)> function) {
  std::vector<Values> lanes(type.lanes);
  for (unsigned index = 1; index <= count; ++index) {
    const Values values = split(builder(), read(index, type), type.lanes);
    for (auto [lane, value] : llvm::zip(lanes, values)) lane.push_back(value);
  }
  Values results;
  for (const Values& lane : lanes) results.push_back(function(lane));
  return join(builder(), results);
}

void Operation::skip_unless_guarded() {
  if (guard_ == nullptr) return;
  llvm::BasicBlock* const body = frame_.new_block();
  after_ = frame_.new_block();
  builder().CreateCondBr(std::exchange(guard_, nullptr), body, after_);
  builder().SetInsertPoint(body);
}

void Operation::finish() {
  require(modifiers_.empty(), "an unknown modifier");
  require(!llvm::is_contained(is_operand_used_, false), "too many operands");
  if (after_ == nullptr) return;
  builder().CreateBr(after_);
  builder().SetInsertPoint(after_);
}

Values split(Builder& builder, llvm::Value* value, unsigned count) {
  const unsigned bits = value->getType()->getIntegerBitWidth() / count;
  Values parts;
  for (unsigned index = 0; index < count; ++index)
    parts.push_back(builder.CreateTrunc(index == 0 ? value : builder.CreateLShr(value, index * bits),
                                        builder.getIntNTy(bits)));
  return parts;
}

llvm::Value* join(Builder& builder, llvm::ArrayRef<llvm::Value*> parts) {
  const unsigned bits = parts.front()->getType()->getIntegerBitWidth();
  llvm::Type* const type = builder.getIntNTy(bits * parts.size());
  llvm::Value* whole = builder.CreateZExt(parts.front(), type);
  for (unsigned index = 1; index < parts.size(); ++index)
    whole = builder.CreateOr(whole, builder.CreateShl(builder.CreateZExt(parts[index], type), index * bits));
  return whole;
}

llvm::Value* blend(Builder& builder, llvm::Value* mask, llvm::Value* where_set, llvm::Value* where_clear) {
  llvm::Value* const kept = builder.CreateAnd(where_clear, builder.CreateNot(mask));
  return builder.CreateOr(kept, builder.CreateAnd(where_set, mask));
}

llvm::Value* pick(Builder& builder, llvm::Value* condition, llvm::Value* if_true, llvm::Value* if_false) {
  return blend(builder, builder.CreateSExt(condition, if_true->getType()), if_true, if_false);
}

}  // namespace gridsan::ptx
