#pragma once

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Module;
}  // namespace llvm

namespace gridsan {

/// Makes an object of each shared, constant and global variable that instrumented code names.
/// Needs: the variables of the whole program in their order, which numbers them. Run it before inlining,
///   which would fold an overrun of a constant array away.
/// Leaves: an `object` marker for each use, and in `info` the contents of the variables that can be reached.
/// Throws std::runtime_error for an initialiser that it cannot work out.
void name_variables(llvm::Module& module, KernelInfo& info);

/// A variable, and after it those that its initialiser can reach. Empty if the program has no such variable.
std::vector<ProgramVariable> describe_variable(llvm::Module& module, const std::string& symbol);

}  // namespace gridsan
