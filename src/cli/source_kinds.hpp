// What language a file is in.
#pragma once

#include <cstdint>
#include <string>

namespace gridsan {

inline constexpr std::size_t most_source_bytes = std::size_t{64} << 20U;

enum class SourceKind : std::uint8_t { opencl_c, cuda, c, cpp, linker_input, unknown };

/// By the file's extension. Throws InputError for a language that is not supported yet.
SourceKind kind_of_source(const std::string& path);

/// Whether this host code is for CUDA. Throws InputError if it is for an API that is not supported yet.
bool includes_cuda(const std::string& path);

}  // namespace gridsan
