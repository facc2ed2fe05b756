#pragma once

namespace llvm {
class Function;
class TargetMachine;
}  // namespace llvm

namespace gridsan {

/// Makes the module of `step` one for the host. Types have the same layout there, and the host takes the
/// kernel IR's address spaces for one. Leaves: nothing but `step` visible outside the module, and no debug
/// information.
void retarget(llvm::Function& step, const llvm::TargetMachine& machine);

}  // namespace gridsan
