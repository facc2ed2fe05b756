// Loads and stores. Each gets a fast path for an access that is in bounds, aligned, defined and plainly
// ordered. Any other goes to the engine, which checks it again and carries it out.
#pragma once

#include "passes/emitter.hpp"
#include "passes/shadows.hpp"
#include "passes/targets.hpp"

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

 private:
  struct Access {
    AccessTarget target;
    SiteId site;
    std::uint32_t bytes;
  };

  Access describe(llvm::Instruction& instruction, unsigned pointer_operand);
  void require_inside(const llvm::Instruction& instruction, const Access& access, llvm::BasicBlock* slow);
  /// The target's address in one of the view's arrays.
  llvm::Value* address_in(const AccessTarget& target, std::size_t array);
  llvm::Value* defined_marks(const Access& access);

  Emitter& emit_;
  AccessTargets& targets_;
  Shadows& shadows_;
};

}  // namespace gridsan
