// When two threads that read one address together get one value.
//
// They get two only if a write is ordered between their reads. While the barriers are uniform, both reads lie
// between the same two, so such a write would race, unless something finer than a barrier of the whole group
// orders it. Where a kernel has such a thing, a read is steady only if no write can be near it.
#pragma once

#include "analysis/kernel_graph.hpp"

namespace gridsan {

class MemoryModel {
 public:
  explicit MemoryModel(const KernelGraph& graph);

  /// The private objects that an access can reach. Each thread has its own, at the same address.
  [[nodiscard]] llvm::SmallVector<std::uint32_t, 2> private_objects(llvm::Value* pointer) const;

  /// Whether a load, an atomic or a read of an image gives what it gives to any thread that makes it with the
  /// same operands, leaving private memory aside.
  [[nodiscard]] bool is_steady(llvm::Instruction& read) const;

 private:
  void note_ordering(llvm::Instruction& instruction);
  void note_escapes(llvm::Instruction& instruction);
  [[nodiscard]] bool is_written(const Provenance& provenance) const;
  [[nodiscard]] bool has_write_nearby(llvm::Instruction& read, const Provenance& provenance) const;

  const KernelGraph& graph_;
  llvm::SmallVector<std::uint32_t, 2> escaped_;  ///< Private objects whose address can get into memory.
  bool has_atomics_ = false;
  bool has_fences_ = false;
  bool has_loose_barriers_ = false;  ///< That threads may meet at from different places, or in part.
  mutable llvm::DenseMap<const llvm::Instruction*, bool> steady_;
};

}  // namespace gridsan
