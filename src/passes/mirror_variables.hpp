#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Copies each value that one of the user's variables takes to a slot on the stack, for a debugger to read.
/// The kernel never reads a slot, so the checks see the same code with and without them.
/// Needs: the function as `instrument` leaves it, with the debug records that promotion has made.
/// Leaves: the slots declared in place of those records, and carried across each cut.
/// Cannot: follow a variable that has stayed in memory, or that has lost a value to an earlier pass. It gets
///   no slot, and shows as optimised out.
void mirror_variables(llvm::Function& step, const KernelInfo& info);

}  // namespace gridsan
