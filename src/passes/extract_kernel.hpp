#pragma once

#include <string_view>

#include "abi/compiled_kernel.hpp"

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace gridsan {

inline constexpr std::string_view step_function_name = "gridsan.step";

/// Makes the step function, `void(GroupState*, i32 thread, i32 region)`, which calls the kernel with
/// arguments from the argument block.
/// Needs: a module that may still be lazily loaded.
/// Leaves: the functions that it can reach loaded, and no others, with only direct calls; the argument block
/// as object 0. Throws std::runtime_error if the module does not hold such a kernel.
llvm::Function& extract_kernel(llvm::Module& module, const KernelSignature& kernel, KernelInfo& info);

/// Deletes the functions and variables that `step` no longer reaches.
void drop_unused(llvm::Function& step);

}  // namespace gridsan
