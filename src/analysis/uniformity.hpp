// Which values are the same for all threads that compute them together, and which blocks all enter together.
// Threads are together at a place if they are there in the same lap of each loop around it.
//
// A value varies if an operand does, if it is chosen where the paths from a varying branch join, or if it is
// used after a loop that threads leave in different laps. Joins are found by carrying a label from each side
// of the branch in topological order, as in Rosemann, Moll and Hack, "An Abstract Interpretation for SPMD
// Divergence on Reducible Control Flow Graphs". Whatever is not understood varies.
#pragma once

#include <llvm/ADT/SetVector.h>

#include "analysis/kernel_graph.hpp"
#include "analysis/memory_model.hpp"

namespace gridsan {

class Uniformity {
 public:
  /// With `is_one_row`, a thread's index in its group is its id along the first axis.
  Uniformity(const KernelGraph& graph, const MemoryModel& memory, Level level, std::uint32_t subgroup_size,
             bool is_one_row);

  /// Where it is computed.
  [[nodiscard]] bool varies(const llvm::Value* value) const { return causes_.contains(value); }
  [[nodiscard]] bool varies_in(const llvm::Value* value, const llvm::BasicBlock* block) const;
  [[nodiscard]] bool is_left_unevenly(const llvm::Loop* loop) const { return uneven_loops_.contains(loop); }

  /// The blocks whose branches can keep some threads from this one, outermost first.
  [[nodiscard]] llvm::ArrayRef<llvm::BasicBlock*> splits_of(const llvm::BasicBlock* block) const;

  /// The instructions by which a value comes to vary, from the first to the value itself.
  [[nodiscard]] std::vector<llvm::Instruction*> chain_to(llvm::Value* value,
                                                         const llvm::BasicBlock* block) const;

 private:
  /// Why a value varies: an operand, or a branch. An instruction that varies of itself is its own cause.
  using Cause = llvm::Instruction*;

  bool visit(llvm::BasicBlock& block);
  bool taint_private_memory(llvm::Instruction& instruction);
  void spread_from(llvm::BasicBlock& split);
  void note_split(const llvm::BasicBlock* block, llvm::BasicBlock& split);

  [[nodiscard]] Cause cause_of(llvm::Instruction& instruction) const;
  [[nodiscard]] Cause cause_of_use(const llvm::Value* value, const llvm::BasicBlock* block) const;
  [[nodiscard]] Cause cause_in_operands(llvm::Instruction& instruction) const;
  [[nodiscard]] Cause cause_of_read(llvm::Instruction& read) const;
  [[nodiscard]] Cause cause_of_collective(llvm::CallInst& call) const;
  [[nodiscard]] bool is_subgroup_number(llvm::Instruction& instruction) const;

  const KernelGraph& graph_;
  const MemoryModel& memory_;
  Level level_;
  std::uint32_t subgroup_size_;
  bool is_one_row_;
  llvm::DenseMap<const llvm::Value*, Cause> causes_;
  llvm::DenseMap<const llvm::BasicBlock*, Cause> joins_;
  llvm::DenseMap<const llvm::Loop*, Cause> uneven_loops_;
  llvm::DenseMap<std::uint32_t, Cause> private_objects_;
  llvm::DenseMap<const llvm::BasicBlock*, llvm::SmallVector<llvm::BasicBlock*, 2>> splits_;
};

}  // namespace gridsan
