// The file that `gridsan launch` takes: which front end and API go with it. Each function throws InputError.
#pragma once

#include <string>

#include "cli/options.hpp"
#include "ir/kernel_module.hpp"
#include "profiles/api.hpp"

namespace gridsan {

const ApiRules& api_of_kernel_file(const std::string& path);

/// Prints the compiler's diagnostics on standard error. It may run other programs, so the process must have
/// one thread. Throws Interrupted too.
KernelModule build_kernel_file(const LaunchOptions& options);

/// The compiler's flags, with the text of each `--build-options` split into words.
Words build_flags(const Words& build_words);

/// Unless it must be called so `exactly`, a template's or a member's last name is enough.
bool is_called(const KernelSignature& kernel, const std::string& name, bool exactly);

/// The index of the kernel that the options ask for.
std::size_t choose_kernel(const std::vector<KernelSignature>& kernels, const LaunchOptions& options);

}  // namespace gridsan
