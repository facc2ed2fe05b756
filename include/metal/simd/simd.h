// The names by which a header that is shared with the host knows Metal's vectors and matrices.
#pragma once

#include "../metal_stdlib"

namespace simd {
using namespace metal;
}  // namespace simd

#define __GRIDSAN_VECTOR(name) \
  typedef name simd_##name;    \
  typedef name vector_##name;  \
  typedef packed_##name simd_packed_##name;
#define __GRIDSAN_VECTORS(T) \
  __GRIDSAN_VECTOR(T##2) __GRIDSAN_VECTOR(T##3) __GRIDSAN_VECTOR(T##4) typedef T simd_##T##1;
__GRIDSAN_VECTORS(char)
__GRIDSAN_VECTORS(uchar)
__GRIDSAN_VECTORS(short)
__GRIDSAN_VECTORS(ushort)
__GRIDSAN_VECTORS(int)
__GRIDSAN_VECTORS(uint)
__GRIDSAN_VECTORS(long)
__GRIDSAN_VECTORS(ulong)
__GRIDSAN_VECTORS(half)
__GRIDSAN_VECTORS(float)
#undef __GRIDSAN_VECTORS
#undef __GRIDSAN_VECTOR

#define __GRIDSAN_MATRIX(name)     \
  typedef metal::name simd_##name; \
  typedef metal::name matrix_##name;
#define __GRIDSAN_MATRICES(stem) \
  __GRIDSAN_MATRIX(stem##x2) __GRIDSAN_MATRIX(stem##x3) __GRIDSAN_MATRIX(stem##x4)
__GRIDSAN_MATRICES(half2)
__GRIDSAN_MATRICES(half3)
__GRIDSAN_MATRICES(half4)
__GRIDSAN_MATRICES(float2)
__GRIDSAN_MATRICES(float3)
__GRIDSAN_MATRICES(float4)
#undef __GRIDSAN_MATRICES
#undef __GRIDSAN_MATRIX
