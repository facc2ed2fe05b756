// What language a file is in.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "support/text_file.hpp"
#include "support/words.hpp"

namespace gridsan {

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

/// The source, and the headers that it includes from beside itself or through a `-I` among `flags`, whatever
/// the conditions round them. Throws InputError.
Words own_files_of(const std::string& path, const Words& flags);

/// By its language, and by what it and its own headers include. Throws InputError.
std::set<HostApi> apis_of_source(const std::string& path, const Words& flags = {});

}  // namespace gridsan
