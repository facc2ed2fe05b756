// What a debugger needs to show a kernel's threads as a stack of calls, at the user's lines.
#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace gridsan {

/// Puts what a library's header does on the user's line that calls it, as findings do. Takes the lines off
/// the prologue, where a breakpoint would be met before its line is.
/// Needs: the function as `split_regions` leaves it.
void settle_lines(llvm::Function& step, const KernelInfo& info);

/// Describes the kernel as a call that the loop over threads has inlined, and keeps that loop from being
/// optimised, so that its lines run in order.
/// Needs: `loop_over_threads`.
void describe_frames(llvm::Module& module);

}  // namespace gridsan
