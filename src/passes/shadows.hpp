// Follows undefined values through registers, after MemorySanitizer (Stepanov and Serebryany, CGO 2015).
//
// Each lane of a value has an Origin, which is 0 if the lane is defined. An integer also has a mask of its
// undefined bits, which is exact for `and`, `or`, `xor`, shifts, casts and `select`. All other arithmetic
// makes the whole lane undefined. So it can take a value for undefined where the undefined bits cannot
// matter, as in `u * 0`, or in a carry that never happens.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include "passes/emitter.hpp"

namespace gridsan {

struct Shadow {
  llvm::Value* origin = nullptr;  ///< Null if the value is certainly defined.
  llvm::Value* bits = nullptr;    ///< Null if each lane is defined or undefined as a whole.
  bool is_computed = false;       ///< No lane's origin says that it is unchanged.
};

class Shadows {
 public:
  /// `is_source` tells the instructions that can bring an undefined value in; no other gets a shadow but from
  /// its operands.
  Shadows(Emitter& emit, llvm::Function& step, llvm::function_ref<bool(llvm::Instruction&)> is_source);

  [[nodiscard]] bool may_be_undefined(const llvm::Value* value) const { return tainted_.contains(value); }
  [[nodiscard]] Shadow of(const llvm::Value* value) const { return shadows_.lookup(value); }
  void set(llvm::Value* value, const Shadow& shadow);
  /// Replaces `old` by `value`, which takes `shadow`, and erases it.
  void replace(llvm::Instruction& old, llvm::Value* value, const Shadow& shadow);

  /// Works out the shadow of an instruction that only computes, just before it.
  void propagate(llvm::Instruction& instruction);
  /// Of a value that is computed from `operands`, lane by lane where they have as many lanes as it has.
  Shadow computed(llvm::Type* type, llvm::ArrayRef<llvm::Value*> operands);
  /// Of the value that a `read` marker gives.
  Shadow as_read(llvm::CallInst& marker);
  /// Call once all instructions have their shadows.
  void finish_phis();

  /// Has the engine report it, if `value` is undefined here.
  void check(llvm::Value* value, Use use);

  // Never null.
  llvm::Value* origin_of(llvm::Value* value) const;
  llvm::Value* bits_of(llvm::Value* value);
  [[nodiscard]] llvm::Type* origin_type(llvm::Type* type) const;

  /// Puts a value, with its shadow, where the engine takes it from.
  void send(llvm::Value* value);
  /// Fetches what the engine has put there.
  std::pair<llvm::Value*, Shadow> receive(llvm::Type* type);

 private:
  Shadow shadow_for(llvm::Instruction& instruction);
  Shadow through_phi(llvm::PHINode& phi);
  Shadow through_lanes(llvm::Instruction& move);
  Shadow through_cast(llvm::CastInst& cast);
  Shadow through_bitcast(llvm::CastInst& cast);
  Shadow through_logic(llvm::BinaryOperator& logic);
  Shadow through_shift(llvm::BinaryOperator& shift);
  /// The shadow of an operation that leaves exactly `bits` undefined.
  Shadow exactly(llvm::Instruction& operation, llvm::Value* bits);
  llvm::Value* larger(llvm::Value* left, llvm::Value* right);
  llvm::Value* largest_lane(llvm::Value* origins);

  Emitter& emit_;
  llvm::DenseSet<const llvm::Value*> tainted_;
  llvm::DenseMap<const llvm::Value*, Shadow> shadows_;
  std::vector<llvm::PHINode*> phis_;
};

}  // namespace gridsan
