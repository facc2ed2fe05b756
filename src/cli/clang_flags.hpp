// What Clang is told, for each kind of source and each side of a .cu file.
#pragma once

#include <string>

#include "cli/cuda_headers.hpp"
#include "cli/words.hpp"
#include "profiles/device_profile.hpp"

namespace gridsan {

struct BuildOptions {
  Words flags;  ///< Clang's, each joined to its value.
  CudaHeaders headers = CudaHeaders::automatic;
  unsigned architecture = 80;   ///< As in `sm_80`.
  bool is_relocatable = false;  ///< Whether device code may use that of other files.
};

/// Throws InputError if the device has no CUDA.
unsigned architecture_of(const DeviceProfile& device);

inline constexpr const char* c_compiler = "clang-22";
inline constexpr const char* cpp_compiler = "clang++-22";

enum class Pass : std::uint8_t { c, cpp, objective_c, objective_cpp, cuda_host, cuda_device };

/// A command that lacks only its input, its output, and the prelude. `headers` is null for a program that has
/// no CUDA in it.
Words clang_command(Pass pass, const BuildOptions& options, const HeaderSet* headers);

}  // namespace gridsan
