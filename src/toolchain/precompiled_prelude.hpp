// Reading CUDA's prelude takes Clang most of the time that a small source does, so the cache keeps it parsed.
#pragma once

#include <optional>
#include <string>

#include "toolchain/cuda_headers.hpp"

namespace gridsan {

struct PrecompiledPrelude {
  std::string path;  ///< The file may not be there yet.
  Words command;     ///< Makes it.
};

/// For a compiler's `command` that has no input or output yet. Nothing if there is no cache.
std::optional<PrecompiledPrelude> precompiled_prelude(Words command, const HeaderSet& headers);

}  // namespace gridsan
