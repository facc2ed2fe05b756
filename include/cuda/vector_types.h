// The vector types and dim3, laid out as the toolkit lays them out.
#pragma once

#include "host_defines.h"

// Calls `X(prefix, element type)` for each family of vectors.
#define __GRIDSAN_FOR_VECTORS(X) \
  X(char, signed char)           \
  X(uchar, unsigned char)        \
  X(short, short)                \
  X(ushort, unsigned short)      \
  X(int, int)                    \
  X(uint, unsigned int)          \
  X(float, float)                \
  __GRIDSAN_FOR_WIDE_VECTORS(X)

#define __GRIDSAN_FOR_WIDE_VECTORS(X) \
  X(long, long)                       \
  X(ulong, unsigned long)             \
  X(longlong, long long)              \
  X(ulonglong, unsigned long long)    \
  X(double, double)

#define __GRIDSAN_VECTOR(name, alignment, T, ...) \
  typedef struct __align__(alignment) name {      \
    T __VA_ARGS__;                                \
  } name;

#define __GRIDSAN_VECTORS(prefix, T)                  \
  __GRIDSAN_VECTOR(prefix##1, sizeof(T), T, x)        \
  __GRIDSAN_VECTOR(prefix##2, 2 * sizeof(T), T, x, y) \
  __GRIDSAN_VECTOR(prefix##3, sizeof(T), T, x, y, z)  \
  __GRIDSAN_VECTOR(prefix##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T, x, y, z, w)

#define __GRIDSAN_ALIGNED_VECTORS(prefix, T)         \
  __GRIDSAN_VECTOR(prefix##4_16a, 16, T, x, y, z, w) \
  __GRIDSAN_VECTOR(prefix##4_32a, 32, T, x, y, z, w)

__GRIDSAN_FOR_VECTORS(__GRIDSAN_VECTORS)
__GRIDSAN_FOR_WIDE_VECTORS(__GRIDSAN_ALIGNED_VECTORS)

#undef __GRIDSAN_ALIGNED_VECTORS
#undef __GRIDSAN_VECTORS
#undef __GRIDSAN_VECTOR

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __GRIDSAN_ANYWHERE constexpr dim3(unsigned int width = 1, unsigned int height = 1, unsigned int depth = 1)
      : x(width), y(height), z(depth) {}
  __GRIDSAN_ANYWHERE constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  __GRIDSAN_ANYWHERE constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
