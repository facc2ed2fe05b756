#pragma once

namespace gridsan::address_space {

inline constexpr unsigned generic = 0;  ///< Also private memory.
inline constexpr unsigned global = 1;
inline constexpr unsigned shared = 3;
inline constexpr unsigned constant = 4;

}  // namespace gridsan::address_space
