// Shows when host code gets to bytes that it has no right to yet, by closing their pages. Thread-safe.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "findings/finding.hpp"

namespace gridsan {

/// Reports the host's access to this byte of the memory.
using Trap = std::function<void(std::size_t offset, const Location& access)>;

/// The host's next access to bytes `begin` to `end` of `memory` springs the trap, and then goes ahead. Only
/// pages that hold no other byte of the program's are closed, so a correct program never meets a trap, not
/// even in a system call.
void set_trap(std::span<std::byte> memory, std::size_t begin, std::size_t end, Trap trap);
void clear_traps();
/// Leaves the pages of the memory that starts here as they are from now on.
void forget_traps(const std::byte* memory);

}  // namespace gridsan
