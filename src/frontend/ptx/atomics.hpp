// PTX's atomic accesses, made of the engine's, which have at most 64 bits and fewer operators.
#pragma once

#include "abi/intrinsics.h"
#include "frontend/ptx/operation.hpp"

namespace gridsan::ptx {

class AtomicAccess {
 public:
  using Update = llvm::function_ref<llvm::Value*(llvm::Value*)>;

  AtomicAccess(Frame& frame, llvm::Value* pointer, Type type, GridsanOrder order, GridsanScope scope)
      : frame_(frame), pointer_(pointer), type_(type), order_(order), scope_(scope) {}

  /// Returns the old value. A load has no `value`, and only a compare-and-exchange has `expected`.
  llvm::Value* apply(GridsanOperator op, llvm::Value* value = nullptr, llvm::Value* expected = nullptr) const;

  /// Replaces the value by a function of it, and returns the old one.
  llvm::Value* update(Update function) const;

 private:
  llvm::Value* call_engine(GridsanOperator op, llvm::Value* value, llvm::Value* expected) const;
  /// Emits `attempt` in a loop, until what it returns is true.
  void repeat_until(llvm::function_ref<llvm::Value*()> attempt) const;

  AtomicAccess half(unsigned index) const;
  AtomicAccess sequence_number() const;
  llvm::Value* load_wide() const;
  llvm::Value* change_wide(GridsanOperator op, llvm::Value* value, llvm::Value* expected) const;

  Frame& frame_;
  llvm::Value* pointer_;
  Type type_;
  GridsanOrder order_;
  GridsanScope scope_;
};

}  // namespace gridsan::ptx
