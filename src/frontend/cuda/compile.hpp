// CUDA's device code to kernel IR. This header is free of LLVM, and its functions are thread-safe.
//
// Clang compiles the device side of a .cu file to bitcode. That is packed into a blob, which the host side
// embeds where a fat binary would be: the third field of the wrapper that __cudaRegisterFatBinary gets.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/blob/blob.hpp"
#include "ir/kernel_module.hpp"

namespace gridsan::cuda {

/// Where a source defines this variable as a kernel's address, that is its only kernel.
inline constexpr std::string_view chosen_kernel_variable = "__gridsan_chosen_kernel";

/// Code that uses a toolkit's headers is built for sm_80, whatever the device. CUB's host side picks its
/// tuning by the PTX version that the runtime gives for a kernel, which must be the one that the device side
/// had; and from sm_90 on, CUB uses bulk copies, which gridsan does not run.
inline constexpr unsigned toolkit_architecture = 80;

struct BlobOptions {
  bool is_relocatable = false;
  /// Files in these folders are not the user's, so what they do is blamed on the line that calls them.
  std::vector<std::string> system_folders;
};

/// Packs bitcode with the text of the user's files that it came from. Throws std::runtime_error.
std::string make_blob(std::string_view bitcode, const BlobOptions& options);

struct DeviceCode {
  /// Symbols are mangled, and a kernel's name is as in the source: `reduce<float, 256>`. A pointer is a
  /// `buffer`, and any other parameter a `value`.
  KernelModule module;
  std::set<std::string> managed_variables;  ///< Their symbols.
  /// For each blob, the kernels and variables that were renamed so as not to clash with another blob's.
  std::vector<std::map<std::string, std::string>> renamed;

  /// The symbol of the kernel or variable that the host side of a blob registers under `name`.
  [[nodiscard]] std::string symbol_of(std::size_t blob, const std::string& name) const {
    const auto found = renamed.at(blob).find(name);
    return found == renamed.at(blob).end() ? name : found->second;
  }
};

/// Joins blobs, and adds the builtins. A function that is defined nowhere stays a declaration, which is
/// reported if a thread calls it. Throws std::runtime_error.
DeviceCode compile(std::span<const std::string_view> blobs);

}  // namespace gridsan::cuda
