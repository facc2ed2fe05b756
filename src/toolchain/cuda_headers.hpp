// The two sets of headers that CUDA code can be built with: gridsan's own, and an installed toolkit's.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/words.hpp"

namespace gridsan {

enum class CudaHeaders : std::uint8_t { automatic, own, toolkit };

/// `auto`, `own` or `toolkit`. Throws InputError.
CudaHeaders parse_cuda_headers(std::string_view name);
std::string_view name_of(CudaHeaders choice);

/// The choice that an option made, or else GRIDSAN_CUDA_HEADERS. Throws InputError.
CudaHeaders cuda_headers_or_default(std::optional<CudaHeaders> chosen);

struct HeaderSet {
  bool is_own = true;
  Words folders;        ///< The first is gridsan's.
  Words macros;         ///< As flags, for a .cu file.
  std::string prelude;  ///< What a .cu file is to include first.
};

HeaderSet own_headers();

/// Nothing if no toolkit is installed.
std::optional<HeaderSet> toolkit_headers();

/// Whether the folder holds the runtime's headers, of either set.
bool holds_cuda_headers(const std::string& folder);

}  // namespace gridsan
