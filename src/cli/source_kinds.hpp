// What language a file is in, and for a kernel's file, which front end and API go with it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/kernel_module.hpp"
#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"

namespace gridsan {

enum class SourceKind : std::uint8_t { opencl_c, c, cpp, linker_input, unknown };

/// By the file's extension. Throws InputError for a language that is not supported yet.
SourceKind kind_of_source(const std::string& path);

/// Throws InputError if this host code is for an API that is not supported yet.
void require_supported_api(const std::string& path);

/// Throws InputError if the file is no kernel's.
const ApiRules& api_of_kernel_file(const std::string& path);

/// `build_words` is as in LaunchOptions. Prints the compiler's diagnostics on standard error. Throws
/// InputError.
KernelModule build_kernel_file(const std::string& path, const std::vector<std::string>& build_words,
                               const DeviceProfile& device);

}  // namespace gridsan
