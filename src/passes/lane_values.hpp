#pragma once

#include <llvm/ADT/DenseMap.h>

#include "passes/emitter.hpp"
#include "passes/lane_shapes.hpp"

namespace gridsan {

/// What stands for each value of the scalar code in the wide code: its first lane if it has a stride, or else
/// a vector of all its lanes. The lanes of a value that is itself a vector lie end to end.
class LaneValues {
 public:
  LaneValues(Emitter& emit, const LaneShapes& shapes) : emit_(emit), shapes_(shapes) {}

  [[nodiscard]] const LaneShapes& shapes() const { return shapes_; }
  static llvm::FixedVectorType* wide_type(llvm::Type* type);

  /// `replacement` is as the shape of `value` has it.
  void set(const llvm::Value* value, llvm::Value* replacement) { values_[value] = replacement; }
  /// In that form.
  [[nodiscard]] llvm::Value* get(llvm::Value* value) const;

  // These emit what they need.
  llvm::Value* wide(llvm::Value* value);
  llvm::Value* lane(llvm::Value* value, unsigned lane);
  /// Of a vector of all the lanes of a `type`.
  llvm::Value* lane_of(llvm::Value* wide, llvm::Type* type, unsigned lane);
  llvm::Value* spread(llvm::Value* first, std::int64_t stride);
  llvm::Value* join(llvm::ArrayRef<llvm::Value*> lanes);
  /// Whether `wide` is `first`, spread with this stride.
  llvm::Value* lies_as(llvm::Value* wide, llvm::Value* first, std::int64_t stride);

 private:
  Emitter& emit_;
  const LaneShapes& shapes_;
  llvm::DenseMap<const llvm::Value*, llvm::Value*> values_;
};

/// 1 for a scalar.
unsigned element_count(const llvm::Type* type);

}  // namespace gridsan
