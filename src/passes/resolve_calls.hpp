#pragma once

#include <vector>

namespace llvm {
class CallInst;
class Function;
class Module;
}  // namespace llvm

namespace gridsan {

/// Turns a call through a pointer into a choice among direct calls of the `candidates` that have its type.
/// Leaves: a `bad_call` marker for a pointer that is none of them.
void resolve_call(llvm::CallInst& call, const std::vector<llvm::Function*>& candidates);

/// Replaces each function, wherever it is not being called, by an address that all of a program's kernels
/// agree on. Needs: the functions of the whole program in their order, which numbers them.
void number_functions(llvm::Module& module);

}  // namespace gridsan
