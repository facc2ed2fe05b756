#pragma once

#include <cstdint>

namespace gridsan {

/// The most that this process could ever write to: the machine's memory and swap, or its container's limit.
std::uint64_t host_memory_bytes();

}  // namespace gridsan
