// The passes, in order. With GRIDSAN_DUMP_IR set, the IR is verified and printed after each.
#pragma once

#include <string_view>

#include "abi/compiled_kernel.hpp"
#include "passes/split_regions.hpp"

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace gridsan {

// Each throws std::runtime_error, which says why, for a kernel that cannot be compiled.

/// Cuts a module of kernel IR down to one kernel, in the form that all its variants start from.
/// `info` comes with its `user_files`, and nothing else.
void prepare_kernel(llvm::Module& module, const KernelSignature& kernel, const CodeRules& rules,
                    KernelInfo& info);

/// Turns a prepared module into code for the host, with the checks in, but not optimised.
Regions lower_kernel(llvm::Module& module, const Variant& variant, const llvm::TargetMachine& machine,
                     KernelInfo& info);

/// What `optimise_kernel` runs.
inline constexpr std::string_view optimisations =
    "early-cse,simplifycfg,instcombine<no-verify-fixpoint>,loop-mssa(licm),early-cse,simplifycfg";

void optimise_kernel(llvm::Module& module, llvm::TargetMachine& machine);

}  // namespace gridsan
