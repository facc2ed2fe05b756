#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Module;
}  // namespace llvm

namespace gridsan {

/// Turns recursion into a loop over a stack in private memory, so that it can be inlined like any other call.
/// Needs: the marks of `mark_source`.
/// Leaves: an `unsupported` finding for a thread that goes deeper than the stack.
/// Cannot: remove one cycle of calls that lies inside another, which is left as it is; or tell an overrun of
/// a
///   local from an access to its copy in the next call.
void remove_recursion(llvm::Module& module, KernelInfo& info);

}  // namespace gridsan
