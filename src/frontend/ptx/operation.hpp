#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <initializer_list>
#include <map>
#include <string_view>

#include "frontend/ptx/frame.hpp"
#include "frontend/ptx/refusal.hpp"

namespace gridsan::ptx {

using Values = llvm::SmallVector<llvm::Value*, 4>;

/// One instruction, as it is translated. Its handler takes the modifiers and operands that it knows, and any
/// that are left make a Refusal, so nothing is ignored by accident.
class Operation {
 public:
  Operation(Frame& frame, const Instruction& instruction);

  Frame& frame() const { return frame_; }
  Builder& builder() const { return frame_.builder(); }
  const std::string& opcode() const { return instruction_.opcode; }

  bool take(std::string_view modifier);
  /// The first of `choices` that is there, or else an empty string.
  std::string take_any(std::initializer_list<std::string_view> choices);
  std::string take_one_of(std::initializer_list<std::string_view> choices);
  bool take_prefixed(std::string_view prefix);
  /// The first type that is left.
  Type take_type();
  bool has_float_type() const;

  std::size_t operand_count() const { return instruction_.operands.size(); }
  const Operand& operand(std::size_t index);
  llvm::Value* read(std::size_t index, Type type) { return frame_.read(operand(index), type); }
  std::uint64_t constant(std::size_t index);
  /// The `count` parts of a vector, or one scalar.
  llvm::ArrayRef<Operand> parts(std::size_t index, std::size_t count);
  /// All the parts as one integer, the first lowest.
  llvm::Value* read_vector(std::size_t index, Type element, std::size_t count);

  /// These write operand 0.
  void write(llvm::Value* value, bool is_signed = false) { write_to(operand(0), value, is_signed); }
  void write_vector(llvm::Value* value, Type element, std::size_t count);
  /// `second` is dropped unless the operand is a pair.
  void write_pair(llvm::Value* first, llvm::Value* second);
  void write_carry(llvm::Value* carry) { frame_.write_carry(carry, guard_); }

  /// Applies `function` to each lane of the `count` operands after the first.
  llvm::Value* map_lanes(Type type, unsigned count, llvm::function_ref<llvm::Value*(const Values&)> function);

  /// A guard usually just selects each result, which keeps the code straight.
  /// A handler calls this before it emits anything that a thread whose guard is false must not do.
  void skip_unless_guarded();

  void finish();

 private:
  void write_to(const Operand& target, llvm::Value* value, bool is_signed);

  Frame& frame_;
  const Instruction& instruction_;
  std::vector<std::string> modifiers_;
  std::vector<bool> is_operand_used_;
  llvm::Value* guard_ = nullptr;
  llvm::BasicBlock* after_ = nullptr;
};

/// Cuts an integer into `count` equal ones, the lowest first; `join` is the reverse.
Values split(Builder& builder, llvm::Value* value, unsigned count);
llvm::Value* join(Builder& builder, llvm::ArrayRef<llvm::Value*> parts);

/// Chooses between integers, bit by bit or whole. Unlike a `select`, neither is a use of what decides: where
/// that is undefined, so is the result.
llvm::Value* blend(Builder& builder, llvm::Value* mask, llvm::Value* where_set, llvm::Value* where_clear);
llvm::Value* pick(Builder& builder, llvm::Value* condition, llvm::Value* if_true, llvm::Value* if_false);

/// By opcode. Each family of instructions has a file.
using Handlers = std::map<std::string_view, void (*)(Operation&)>;
const Handlers& bit_instructions();
const Handlers& comparison_instructions();
const Handlers& control_instructions();
const Handlers& float_instructions();
const Handlers& integer_instructions();
const Handlers& memory_instructions();
const Handlers& move_instructions();
const Handlers& packed_instructions();

}  // namespace gridsan::ptx
