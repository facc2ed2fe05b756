// The short names of scalars and vectors.
#pragma once

#include "marray.hpp"
#include "vec.hpp"

namespace sycl {

using byte = std::uint8_t;
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;

#define __GRIDSAN_WIDTHS(Vector, name, T) \
  using name##2 = Vector<T, 2>;           \
  using name##3 = Vector<T, 3>;           \
  using name##4 = Vector<T, 4>;           \
  using name##8 = Vector<T, 8>;           \
  using name##16 = Vector<T, 16>;

#define __GRIDSAN_ALIASES(name, T)     \
  __GRIDSAN_WIDTHS(vec, name, T)       \
  __GRIDSAN_WIDTHS(marray, m##name, T) \
  using cl_##name = T;                 \
  __GRIDSAN_WIDTHS(vec, cl_##name, T)  \
  namespace opencl {                   \
  using cl_##name = T;                 \
  }

__GRIDSAN_ALIASES(char, std::int8_t)
__GRIDSAN_ALIASES(uchar, std::uint8_t)
__GRIDSAN_ALIASES(short, std::int16_t)
__GRIDSAN_ALIASES(ushort, std::uint16_t)
__GRIDSAN_ALIASES(int, std::int32_t)
__GRIDSAN_ALIASES(uint, std::uint32_t)
__GRIDSAN_ALIASES(long, std::int64_t)
__GRIDSAN_ALIASES(ulong, std::uint64_t)
__GRIDSAN_ALIASES(half, half)
__GRIDSAN_ALIASES(float, float)
__GRIDSAN_ALIASES(double, double)
__GRIDSAN_WIDTHS(vec, schar, schar)
__GRIDSAN_WIDTHS(vec, longlong, longlong)
__GRIDSAN_WIDTHS(vec, ulonglong, ulonglong)
__GRIDSAN_WIDTHS(marray, mbool, bool)
#undef __GRIDSAN_ALIASES
#undef __GRIDSAN_WIDTHS

using cl_bool = bool;
namespace opencl {
using sycl::cl_bool;
}

}  // namespace sycl
