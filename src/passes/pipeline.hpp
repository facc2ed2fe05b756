// The passes, in order. With GRIDSAN_DUMP_IR set, the IR is verified and printed after each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "abi/compiled_kernel.hpp"
#include "ir/kernel_module.hpp"

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace gridsan {

bool dumps_ir();

// Each throws std::runtime_error, which says why, for a kernel that cannot be compiled.

/// Cuts a module of kernel IR down to one kernel, in the form that all its variants start from.
/// `module` is the code of `program`. `info` comes with its `user_files`, and nothing else.
void prepare_kernel(llvm::Module& module, const KernelModule& program, const KernelSignature& kernel,
                    const CodeRules& rules, KernelInfo& info);

struct Regions {
  /// For each region, the names of its RegionFunction and its WideFunction. Either may be empty.
  std::vector<std::string> functions;
  std::vector<std::string> wide_functions;
  std::uint64_t carried_bytes = 0;
};

/// Turns a prepared module into code for the host, with the checks in, but not optimised.
Regions lower_kernel(llvm::Module& module, const Variant& variant, const llvm::TargetMachine& machine,
                     KernelInfo& info);

/// What `optimise_kernel` runs.
inline constexpr std::string_view optimisations =
    "early-cse,simplifycfg,instcombine<no-verify-fixpoint>,loop-mssa(licm),early-cse,simplifycfg";

void optimise_kernel(llvm::Module& module, llvm::TargetMachine& machine);

}  // namespace gridsan
