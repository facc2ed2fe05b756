#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

/// Records what only the source knows, before anything moves: which instructions the program asked for,
/// which variable each local holds, and where its life starts. Drops every promise that the program makes
/// to an optimiser, since a faulty program breaks them.
/// Needs: a function as the front end made it.
/// Leaves: the tag `source`, and an unwritten value stored to each local that may be read before it is set.
void mark_source(llvm::Function& function, KernelInfo& info);

}  // namespace gridsan
