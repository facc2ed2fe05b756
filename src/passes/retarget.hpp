#pragma once

namespace llvm {
class Function;
class Module;
class TargetMachine;
}  // namespace llvm

namespace gridsan {

/// Drops the debug information, so that code is the same wherever in its file the kernel stands.
void strip_metadata(llvm::Module& module);

/// Makes the module of `step` one for the host. Types have the same layout there, and the host takes the
/// kernel IR's address spaces for one. Leaves: nothing but `step` visible outside the module.
void retarget(llvm::Function& step, const llvm::TargetMachine& machine);

/// LLVM would end a function that keeps all registers with a `vzeroupper`, which wipes half of each that it
/// has just restored.
void protect_gates(llvm::Module& module, const llvm::TargetMachine& machine);

}  // namespace gridsan
