#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Has each thread tell the engine which of the user's lines it runs, which way it takes at the user's
/// branches, and in which laps of the loops around them: see abi/probe.hpp.
/// Needs: the function as `prepare_kernel` leaves it, whose loops are natural.
/// Cannot: see a line that has left no code, such as one that only names a constant.
void place_probes(llvm::Function& step, KernelInfo& info);

}  // namespace gridsan
