// A program's pointers are numbers here, since one to device memory cannot be followed.
#pragma once

#include <bit>
#include <cstdint>

namespace gridsan {

inline std::uint64_t address_of(const void* pointer) { return std::bit_cast<std::uint64_t>(pointer); }
inline void* pointer_to(std::uint64_t address) { return std::bit_cast<void*>(address); }

}  // namespace gridsan
