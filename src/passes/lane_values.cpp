#include "passes/lane_values.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace gridsan {

unsigned element_count(const llvm::Type* type) {
  const auto* const vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

llvm::FixedVectorType* LaneValues::wide_type(llvm::Type* type) {
  return llvm::FixedVectorType::get(type->getScalarType(), wide_lanes * element_count(type));
}

llvm::Value* LaneValues::get(llvm::Value* value) const {
  // Lanes that are not active take part in arithmetic too, and must not poison it.
  if (llvm::isa<llvm::UndefValue>(value)) return llvm::Constant::getNullValue(value->getType());
  return llvm::isa<llvm::Constant>(value) ? value : values_.at(value);
}

llvm::Value* LaneValues::wide(llvm::Value* value) {
  const Stride stride = shapes_.stride(value);
  return stride ? spread(get(value), *stride) : get(value);
}

llvm::Value* LaneValues::lane(llvm::Value* value, unsigned lane) {
  const Stride stride = shapes_.stride(value);
  if (!stride) return lane_of(get(value), value->getType(), lane);
  const std::int64_t distance = *stride * lane;
  if (distance == 0) return get(value);
  if (value->getType()->isPointerTy()) return emit_.CreatePtrAdd(get(value), emit_.getInt64(distance));
  return emit_.CreateAdd(get(value), llvm::ConstantInt::getSigned(value->getType(), distance));
}

llvm::Value* LaneValues::lane_of(llvm::Value* wide, llvm::Type* type, unsigned lane) {
  if (!type->isVectorTy()) return emit_.CreateExtractElement(wide, lane);
  const unsigned count = element_count(type);
  return emit_.CreateShuffleVector(wide, llvm::createSequentialMask(lane * count, count, 0));
}

llvm::Value* LaneValues::spread(llvm::Value* first, std::int64_t stride) {
  llvm::Type* const type = first->getType();
  if (type->isVectorTy()) {
    llvm::SmallVector<int, 32> mask;
    for (unsigned index = 0; index < wide_lanes * element_count(type); ++index)
      mask.push_back(static_cast<int>(index % element_count(type)));
    return emit_.CreateShuffleVector(first, mask);
  }
  if (stride != 0 && type->isPointerTy())
    return emit_.CreatePtrAdd(first, Emitter::lane_steps(emit_.getInt64Ty(), stride));
  llvm::Value* const same = emit_.CreateVectorSplat(wide_lanes, first);
  return stride != 0 ? emit_.CreateAdd(same, Emitter::lane_steps(type, stride)) : same;
}

llvm::Value* LaneValues::join(llvm::ArrayRef<llvm::Value*> lanes) {
  llvm::Type* const type = lanes.front()->getType();
  if (type->isVectorTy()) return llvm::concatenateVectors(emit_, lanes);
  llvm::Value* wide = llvm::PoisonValue::get(wide_type(type));
  for (const auto [index, lane] : llvm::enumerate(lanes)) wide = emit_.CreateInsertElement(wide, lane, index);
  return wide;
}

llvm::Value* LaneValues::lies_as(llvm::Value* wide, llvm::Value* first, std::int64_t stride) {
  return emit_.all(
      emit_.CreateFreeze(emit_.CreateICmpEQ(emit_.bits_of(wide), emit_.bits_of(spread(first, stride)))));
}

}  // namespace gridsan
