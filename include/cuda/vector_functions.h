// make_float4 and its kin.
#pragma once

#include "vector_types.h"

#define __GRIDSAN_MAKE(name, parameters, ...)             \
  static __GRIDSAN_ANYWHERE name make_##name parameters { \
    name vector = {__VA_ARGS__};                          \
    return vector;                                        \
  }

#define __GRIDSAN_MAKERS(prefix, T)                   \
  __GRIDSAN_MAKE(prefix##1, (T x), x)                 \
  __GRIDSAN_MAKE(prefix##2, (T x, T y), x, y)         \
  __GRIDSAN_MAKE(prefix##3, (T x, T y, T z), x, y, z) \
  __GRIDSAN_MAKE(prefix##4, (T x, T y, T z, T w), x, y, z, w)

#define __GRIDSAN_ALIGNED_MAKERS(prefix, T)                       \
  __GRIDSAN_MAKE(prefix##4_16a, (T x, T y, T z, T w), x, y, z, w) \
  __GRIDSAN_MAKE(prefix##4_32a, (T x, T y, T z, T w), x, y, z, w)

__GRIDSAN_FOR_VECTORS(__GRIDSAN_MAKERS)
__GRIDSAN_FOR_WIDE_VECTORS(__GRIDSAN_ALIGNED_MAKERS)

#undef __GRIDSAN_ALIGNED_MAKERS
#undef __GRIDSAN_MAKERS
#undef __GRIDSAN_MAKE
