#pragma once

#include <llvm/ADT/DenseMap.h>

#include "passes/emitter.hpp"
#include "passes/object_tracer.hpp"

namespace gridsan {

/// A pointer as an object and an offset, with what is known of the object when the kernel is compiled.
struct AccessTarget {
  llvm::Value* view;
  llvm::Value* offset;
  Space space;                   ///< What the inline checks are for.
  std::uint64_t fixed_size = 0;  ///< Of a shared or private variable.
  bool is_stamped = false;
  std::uint32_t granule = max_granule;
  bool is_defined = false;  ///< Every byte of it, for the whole launch.
};

/// The target's address in one of its view's arrays.
llvm::Value* address_in(Emitter& emit, const AccessTarget& target, std::size_t array);

/// Turns the pointers that are read or written through into targets. A pointer's view travels beside it
/// through phis and selects, or is looked up where the pointer is made.
class AccessTargets {
 public:
  /// Emits the views, so it must come before anything else changes the function.
  AccessTargets(Emitter& emit, llvm::Function& step);

  /// The target that an operand of `user` points to. Emits its offset.
  AccessTarget of(const llvm::Instruction& user, unsigned operand);
  /// Of the operand of a `space`, if it can lead to one object only.
  [[nodiscard]] std::optional<Space> known_space(const llvm::Instruction& query) const;
  /// Whether a load can give an undefined value.
  [[nodiscard]] bool may_be_undefined(const llvm::Instruction& load) const;

 private:
  void add(llvm::Instruction& user, llvm::Value* pointer);
  llvm::Value* traced_view(llvm::Value* base);
  llvm::Value* looked_up_view(llvm::Value* base);
  llvm::Value* offset_of(llvm::Value* pointer, llvm::Value* view);

  Emitter& emit_;
  ObjectTracer tracer_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> traced_views_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> looked_up_views_;
  llvm::DenseMap<const llvm::Use*, AccessTarget> targets_;
  llvm::DenseMap<const llvm::Instruction*, Space> spaces_;
};

}  // namespace gridsan
