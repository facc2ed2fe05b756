// What Clang is told, for each kind of source and each side of a .cu file.
#pragma once

#include <string>

#include "profiles/device_profile.hpp"
#include "support/words.hpp"
#include "toolchain/cuda_headers.hpp"

namespace gridsan {

struct BuildOptions {
  Words flags;  ///< Clang's, each joined to its value.
  CudaHeaders headers = CudaHeaders::automatic;
  unsigned architecture = 80;   ///< As in `sm_80`.
  bool is_relocatable = false;  ///< Whether device code may use that of other files.
  bool is_sycl = false;
};

/// Throws InputError if the device has no CUDA.
unsigned architecture_of(const DeviceProfile& device);

inline constexpr const char* c_compiler = "clang-22";
inline constexpr const char* cpp_compiler = "clang++-22";

enum class Pass : std::uint8_t { c, cpp, objective_c, objective_cpp, sycl, cuda_host, cuda_device };

/// A command that lacks only its input, its output, and the prelude. `headers` is null for a program that has
/// neither CUDA nor SYCL in it.
Words clang_command(Pass pass, const BuildOptions& options, const HeaderSet* headers);

/// The same, for the host's side of a SYCL source, which is bitcode by then.
Words back_end_command(const BuildOptions& options);

/// Such flags steer a SYCL compiler's own code generator, and mean nothing here.
bool is_sycl_compiler_flag(const std::string& flag);

}  // namespace gridsan
