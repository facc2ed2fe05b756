// What the build of a SYCL source does between Clang's front end and its back end. This header is free of
// LLVM.
//
// The source is compiled once, for the host, to bitcode that nothing has optimised. The device's side is a
// copy of what the kernels can reach. It goes into the host's side as a blob.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gridsan::sycl {

/// What stands in the host's side for the address of a kernel's entry.
struct KernelRecord {
  const void* blob;
  const char* symbol;
};

struct DeviceSide {
  std::string blob;  ///< Empty if the source has no kernel and no SYCL_EXTERNAL function.
  bool has_external_functions = false;
  std::map<std::string, std::string> sources;  ///< The user's files that hold its code.
  std::vector<std::string> errors;             ///< What kernels may not do, worded as a compiler would.
};

/// Files in `system_folders` are not the user's. Throws std::runtime_error.
DeviceSide cut_device_side(std::string_view bitcode, const std::vector<std::string>& system_folders);

/// Bitcode for Clang to go on with. Without `keeps_variables`, its debug information has only lines. Throws
/// std::runtime_error.
std::string finish_host_side(std::string_view bitcode, const DeviceSide& device, bool keeps_variables);

/// The text, with each kernel attribute in the spelling of include/sycl/sycl/host/attributes.hpp. The code
/// round it keeps its lines.
std::string respell_attributes(std::string text);

}  // namespace gridsan::sycl
