// What two threads compute and where they go, as formulas.
//
// Each loop is one lap, of any number: the lap that both threads are in, if the question is about a place in
// that loop, and otherwise each thread's last. A counter is worked out from that number. What is not known
// exactly is an unknown, which the two threads share if it is uniform. So every real pair of threads is a
// solution, but a solution need not be real.
#pragma once

#include "analysis/launch_terms.hpp"
#include "analysis/uniformity.hpp"

namespace gridsan {

/// Whether each lap of the loop computes the same for it.
bool is_invariant(llvm::Value* value, const llvm::Loop& loop, const KernelGraph& graph);

class ThreadPair {
 public:
  struct Setting {
    const KernelGraph& graph;
    const MemoryModel& memory;
    const Uniformity& uniformity;
    Level level;
    const llvm::Loop* around;  ///< The threads start one lap of this loop together. It may be null.
  };

  ThreadPair(const Setting& setting, LaunchTerms& launch) : setting_(setting), launch_(launch) {}

  z3::expr value(llvm::Value* of, Thread thread);
  z3::expr reaches(llvm::BasicBlock* block, Thread thread);
  /// On its way to `block`, the thread goes nowhere that is dropped at that level.
  z3::expr stays_until(const llvm::BasicBlock* block, Level level, Thread thread);

  /// What is known of the unknowns in the terms so far.
  z3::expr facts();

  // For candidates. Call `reads` first.
  std::vector<InputRead> reads();
  /// Guesses without which a solution would hardly be real.
  z3::expr is_plausible();
  [[nodiscard]] z3::expr has_laps_up_to(std::uint64_t most) const;

 private:
  using Key = std::pair<const llvm::Value*, Thread>;

  z3::expr compute(llvm::Instruction& instruction, Thread thread);
  z3::expr unknown(llvm::Value& of, Thread thread);
  z3::expr operation(llvm::Instruction& instruction, Thread thread);
  z3::expr choice(llvm::PHINode& phi, Thread thread);
  z3::expr carried(llvm::PHINode& phi, const llvm::Loop& loop, Thread thread);
  z3::expr lap(const llvm::Loop& loop, Thread thread);
  z3::expr takes(llvm::BasicBlock* from, const llvm::BasicBlock* to, Thread thread);
  std::vector<z3::expr> operands(llvm::Instruction& instruction, Thread thread);

  /// A dominator that a thread gets to only if it gets to this block too; or null.
  [[nodiscard]] llvm::BasicBlock* equivalent_of(llvm::BasicBlock* block) const;
  [[nodiscard]] bool is_around(const llvm::Loop& loop) const;
  [[nodiscard]] bool is_in_step(const llvm::BasicBlock* block) const;
  void enter(const llvm::BasicBlock* block);

  void explain(llvm::Instruction& instruction);
  void explain_collective(llvm::CallInst& call);
  void guess_collective(llvm::CallInst& call);
  void guess_stored_value(llvm::LoadInst& load);

  Setting setting_;
  LaunchTerms& launch_;
  std::map<Key, z3::expr> values_;  ///< For a block, whether it is reached.
  std::map<Key, z3::expr> unknowns_;
  std::map<Key, z3::expr> laps_;  ///< By header.
  llvm::SetVector<llvm::Instruction*> opaque_;
  llvm::SetVector<const llvm::Loop*> finished_;
  std::size_t explained_ = 0;
  std::size_t closed_ = 0;
  unsigned depth_ = 0;
  z3::expr_vector facts_{launch_.context()};
  z3::expr_vector guesses_{launch_.context()};
};

}  // namespace gridsan
