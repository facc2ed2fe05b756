// How the lanes of each value lie in wide code. The analysis is hopeful, since wide code tests what it has
// assumed and can give up:
// - The lanes are neighbours in one row of their group.
// - No lane's arithmetic wraps before it is made wider, and no quotient changes between lanes.
// - The lanes agree at each branch, but for an `if` that joins again. That runs under a mask.
// - A value that has crossed a cut lies as it did when it was stored.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "passes/branch_sides.hpp"

namespace gridsan {

/// What each lane adds to the one before it, so 0 for a uniform value. None where the lanes vary freely.
using Stride = std::optional<std::int64_t>;
inline constexpr Stride varying = std::nullopt;

/// By the `slot` note.
using SlotStrides = llvm::DenseMap<std::uint64_t, Stride>;

class LaneShapes {
 public:
  /// Takes a function from `strip_slow_paths`, and adds what it stores to `slots`.
  LaneShapes(llvm::Function& function, SlotStrides& slots);

  [[nodiscard]] Stride stride(const llvm::Value* value) const { return known(value).value_or(varying); }
  [[nodiscard]] bool is_uniform(const llvm::Value* value) const { return stride(value) == 0; }
  /// Whether the stride holds only if the last lane bears it out.
  [[nodiscard]] bool is_hoped(const llvm::Instruction& instruction) const;

  /// The sides with a mask that the block is in, innermost first.
  [[nodiscard]] llvm::SmallVector<const BranchSide*, 4> masks_over(const llvm::BasicBlock* block) const;
  /// The side with a mask that the block's branch leads into, or null.
  [[nodiscard]] const BranchSide* mask_after(const llvm::BasicBlock* block) const;

 private:
  /// Empty until a value has been reached.
  using Guess = std::optional<Stride>;

  [[nodiscard]] Guess known(const llvm::Value* value) const;
  [[nodiscard]] bool has_mask(const BranchSide& side) const;
  /// Returns whether anything has changed.
  bool visit(llvm::Instruction& instruction);
  Guess guess(llvm::Instruction& instruction) const;
  [[nodiscard]] Guess through_phi(const llvm::PHINode& phi) const;
  [[nodiscard]] Stride through_arithmetic(const llvm::Instruction& instruction) const;
  [[nodiscard]] Stride through_offset(const llvm::GetElementPtrInst& offset) const;

  SlotStrides& slots_;
  llvm::DenseMap<const llvm::Value*, Stride> strides_;
  std::vector<BranchSide> sides_;  ///< Inner ones first.
};

}  // namespace gridsan
