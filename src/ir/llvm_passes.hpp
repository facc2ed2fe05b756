// The few of LLVM's own passes that gridsan runs.
#pragma once

#include <string_view>

namespace llvm {
class Function;
class TargetMachine;
}  // namespace llvm

namespace gridsan {

/// Runs function passes, named as for `opt -passes=`. Without a machine they assume nothing of the target.
void run_llvm_passes(llvm::Function& function, std::string_view passes,
                     llvm::TargetMachine* machine = nullptr);

}  // namespace gridsan
