// The memory that the host shares with the GPU, and the traps that show how the host uses it.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "findings/finding.hpp"

namespace gridsan::metal {

std::size_t page_size();

/// Zeroed pages, which take real memory only where they are written. Throws std::bad_alloc.
std::span<std::byte> map_pages(std::size_t size);
/// For a while, the host's use of them is a `use-after-free`.
void unmap_pages(std::span<std::byte> bytes, LazyLocation created, LazyLocation released);

/// Makes the finding for the host's access to this byte of what is trapped.
using Trap = std::function<Finding(std::size_t offset)>;

/// The host's next access to bytes `begin` to `end` of `memory` is a finding. Only pages that hold no other
/// byte of `memory` are trapped, so a correct program never meets a trap, not even in a system call.
void set_trap(std::span<std::byte> memory, std::size_t begin, std::size_t end, Trap trap);
void clear_traps();

}  // namespace gridsan::metal
