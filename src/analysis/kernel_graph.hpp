// A prepared kernel, as each part of the analysis sees it.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <optional>
#include <vector>

#include "analysis/kernel_facts.hpp"
#include "passes/object_tracer.hpp"

namespace gridsan {

/// Which threads are compared.
enum class Level : std::uint8_t {
  group,
  subgroup,
  live_lanes,  ///< Those of a subgroup, but for any that leave the kernel without meeting another.
};

/// A call that a team must make together.
struct Meeting {
  llvm::CallInst* call;
  Level level;
  llvm::Value* mask = nullptr;            ///< At the level of live lanes; null if it cannot be found.
  llvm::SmallVector<llvm::Value*> alike;  ///< The operands that all must agree on.
};

/// Bytes of a launch's input.
struct InputPlace {
  std::size_t parameter;
  std::uint64_t offset;  ///< In the value, or in the buffer.
};

class KernelGraph {
 public:
  /// Needs the form that `prepare_kernel` leaves: natural loops, each with one latch.
  KernelGraph(llvm::Function& step, KernelInfo& info, KernelSignature kernel);

  /// Topological but for back edges, with each loop in one piece.
  [[nodiscard]] const std::vector<llvm::BasicBlock*>& order() const { return order_; }
  [[nodiscard]] unsigned index_of(const llvm::BasicBlock* block) const { return indices_.lookup(block); }
  [[nodiscard]] llvm::Loop* loop_of(const llvm::BasicBlock* block) const { return loops_.getLoopFor(block); }
  [[nodiscard]] const llvm::DominatorTree& tree() const { return tree_; }
  [[nodiscard]] const std::vector<Meeting>& meetings() const { return meetings_; }
  [[nodiscard]] const KernelInfo& info() const { return info_; }
  /// See `KernelFacts::inputs`.
  [[nodiscard]] const KernelSignature& inputs() const { return inputs_; }

  /// Whether the threads that get here do not count: they fail an assertion, or have left a mask.
  [[nodiscard]] bool is_dropped(const llvm::BasicBlock* block, Level level) const;
  /// The distinct successors that are not dropped.
  [[nodiscard]] llvm::SmallVector<llvm::BasicBlock*, 2> ways_on(llvm::BasicBlock* block, Level level) const;

  Provenance trace(llvm::Value* pointer) const { return tracer_.trace(pointer); }
  /// The input that is the pointer to this object.
  [[nodiscard]] std::optional<std::size_t> parameter_of(std::uint32_t object) const;
  /// Where a load is from, if that is a fixed place in an input that the kernel does not write.
  [[nodiscard]] std::optional<InputPlace> fixed_place(llvm::Instruction& instruction) const;
  /// In the user's source, where it has a line there.
  [[nodiscard]] SourcePosition position_of(const llvm::Instruction& instruction) const;

 private:
  void order_blocks(llvm::Function& step);
  void find_meetings();
  void find_dead_ends();
  void split_off_pointers();

  KernelInfo& info_;
  KernelSignature inputs_;
  llvm::DominatorTree tree_;
  llvm::LoopInfo loops_;
  mutable ObjectTracer tracer_;
  std::vector<llvm::BasicBlock*> order_;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> indices_;
  std::vector<Meeting> meetings_;
  llvm::DenseSet<const llvm::BasicBlock*> doomed_;
  llvm::DenseSet<const llvm::BasicBlock*> before_meetings_;
};

/// The condition of a branch or a switch; otherwise null.
llvm::Value* condition_of(const llvm::BasicBlock& block);

/// The mask of a barrier or a collective; null if it has none.
llvm::Value* mask_of(llvm::CallInst& call);

/// What a marker or a `freeze` passes on unchanged; otherwise the value itself.
llvm::Value* unmarked(llvm::Value* value);

/// The same, also through changes of an integer's width.
llvm::Value* uncast(llvm::Value* value);

/// Whether the result depends on nothing but the operands.
bool is_function_of_operands(const llvm::Instruction& instruction);

std::optional<GridsanQuery> query_of(const llvm::Value* value);

constexpr bool differs_by_thread(GridsanQuery query) {
  return query == gridsan_query_global_id || query == gridsan_query_local_id ||
         query == gridsan_query_local_index;
}

}  // namespace gridsan
