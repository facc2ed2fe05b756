// What language a file is in.
#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace gridsan {

inline constexpr std::size_t most_source_bytes = std::size_t{64} << 20U;

enum class SourceKind : std::uint8_t {
  opencl_c,
  cuda,
  metal,
  c,
  cpp,
  objective_c,
  objective_cpp,
  linker_input,
  unknown
};

/// By the file's extension.
SourceKind kind_of_source(const std::string& path);

/// The APIs whose headers and libraries gridsan brings. OpenCL's are the system's.
enum class HostApi : std::uint8_t { cuda, metal, sycl };

/// By its language, and by what it includes. Throws InputError.
std::set<HostApi> apis_of_source(const std::string& path);

}  // namespace gridsan
