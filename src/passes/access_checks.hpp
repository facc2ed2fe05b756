// Loads and stores. Each gets a fast path, and otherwise goes to the engine, which checks it again and
// carries it out.
#pragma once

#include <vector>

#include "passes/quick_path.hpp"
#include "passes/shadows.hpp"

namespace gridsan {

class AccessChecks {
 public:
  AccessChecks(Emitter& emit, AccessTargets& targets, Shadows& shadows)
      : emit_(emit), targets_(targets), shadows_(shadows) {}

  // Each replaces its instruction, at which the emitter stands.
  void load(llvm::LoadInst& load);
  void store(llvm::StoreInst& store);
  void forget(llvm::CallInst& marker);

  /// Sets `GroupState::progress` if the two differ.
  void watch(llvm::Value* old, llvm::Value* value);

  /// By the numbers of the `quick_access` markers, which hold their views and offsets.
  [[nodiscard]] const std::vector<Access>& marked() const { return marked_; }

 private:
  Access describe(llvm::Instruction& instruction, unsigned pointer_operand);
  /// Has wide code go to `rest` by a marker of this type; `stored` is null for a load. Gives the marker, or
  /// null if there is none.
  llvm::Instruction* mark_for_wide_code(const Access& access, llvm::Type* type, llvm::Value* stored,
                                        llvm::BasicBlock* rest, llvm::BasicBlock* slow);

  Emitter& emit_;
  AccessTargets& targets_;
  Shadows& shadows_;
  std::vector<Access> marked_;
};

}  // namespace gridsan
