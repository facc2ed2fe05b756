// OpenCL C to kernel IR. This header is free of Clang and LLVM, and its functions are thread-safe.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/kernel_module.hpp"

namespace gridsan {
struct DeviceProfile;
}  // namespace gridsan

namespace gridsan::opencl {

/// What the device offers a program. Versions are written as in `__OPENCL_VERSION__`: 120, 300.
struct Target {
  unsigned version = 120;
  std::vector<unsigned> language_versions;
  std::vector<std::string> extensions;  ///< `cl_khr_fp64`, and features such as `__opencl_c_images`.
};

/// Throws InputError if the device has no OpenCL.
Target target_of(const DeviceProfile& device);

struct Source {
  std::string name;  ///< A path, or a label such as `<program 1>`.
  std::string text;
  std::map<std::string, std::string> headers;  ///< Embedded headers, by the name that includes them.
  std::vector<std::string> options;            ///< Those of clBuildProgram, split into words.
  bool colour = false;                         ///< For the log.
};

enum class BuildStatus : std::uint8_t { ok, bad_options, failed };

struct BuildResult {
  BuildStatus status = BuildStatus::failed;
  std::string log;  ///< Clang's diagnostics, or ours.
  KernelModule module;
  std::uint64_t global_variable_bytes = 0;  ///< Of the variables that it defines in global memory.
};

/// Splits an option string into words, at spaces outside quotes.
std::vector<std::string> split_options(std::string_view options);

/// Compiles one source to a unit, which cannot run until it is linked.
BuildResult compile(const Source& source, const Target& target);

enum class LinkOutput : std::uint8_t { library, executable };

/// Joins units. An executable gets the builtins too, and fails if a function is left undefined.
BuildResult link(std::span<const KernelModule> units, LinkOutput output);

/// Compiles and links one source.
BuildResult build(const Source& source, const Target& target);

}  // namespace gridsan::opencl
