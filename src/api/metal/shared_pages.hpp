// The memory of the buffers that the host shares with the GPU.
#pragma once

#include <cstddef>
#include <span>

#include "findings/finding.hpp"

namespace gridsan::metal {

/// Zeroed pages, which take real memory only where they are written. Throws std::bad_alloc.
std::span<std::byte> map_pages(std::size_t size);
/// For a while, the host's use of them is a `use-after-free`.
void unmap_pages(std::span<std::byte> bytes, LazyLocation created, LazyLocation released);

}  // namespace gridsan::metal
