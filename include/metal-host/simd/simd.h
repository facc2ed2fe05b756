// The vector and matrix types that a host shares with its kernels, with Metal's layouts.
#pragma once

#include <math.h>
#include <stdint.h>

#ifdef __cplusplus
#define GRIDSAN_SIMD_ALIAS(name) \
  namespace simd {               \
  using name = simd_##name;      \
  }
#else
#define GRIDSAN_SIMD_ALIAS(name)
#endif

#define GRIDSAN_SIMD_FUNCTION static inline __attribute__((overloadable))

#define GRIDSAN_SIMD_VECTOR(scalar, name, lanes)                             \
  typedef scalar simd_##name##lanes __attribute__((ext_vector_type(lanes))); \
  typedef simd_##name##lanes vector_##name##lanes;                           \
  GRIDSAN_SIMD_ALIAS(name##lanes)

#define GRIDSAN_SIMD_VECTORS(scalar, name)                                                           \
  GRIDSAN_SIMD_VECTOR(scalar, name, 2)                                                               \
  GRIDSAN_SIMD_VECTOR(scalar, name, 3)                                                               \
  GRIDSAN_SIMD_VECTOR(scalar, name, 4)                                                               \
  GRIDSAN_SIMD_FUNCTION simd_##name##2 simd_make_##name##2(scalar x, scalar y) {                     \
    return (simd_##name##2){x, y};                                                                   \
  }                                                                                                  \
  GRIDSAN_SIMD_FUNCTION simd_##name##3 simd_make_##name##3(scalar x, scalar y, scalar z) {           \
    return (simd_##name##3){x, y, z};                                                                \
  }                                                                                                  \
  GRIDSAN_SIMD_FUNCTION simd_##name##4 simd_make_##name##4(scalar x, scalar y, scalar z, scalar w) { \
    return (simd_##name##4){x, y, z, w};                                                             \
  }                                                                                                  \
  GRIDSAN_SIMD_FUNCTION simd_##name##3 simd_make_##name##3(simd_##name##2 xy, scalar z) {            \
    return simd_make_##name##3(xy.x, xy.y, z);                                                       \
  }                                                                                                  \
  GRIDSAN_SIMD_FUNCTION simd_##name##4 simd_make_##name##4(simd_##name##3 xyz, scalar w) {           \
    return simd_make_##name##4(xyz.x, xyz.y, xyz.z, w);                                              \
  }

GRIDSAN_SIMD_VECTORS(signed char, char)
GRIDSAN_SIMD_VECTORS(unsigned char, uchar)
GRIDSAN_SIMD_VECTORS(short, short)
GRIDSAN_SIMD_VECTORS(unsigned short, ushort)
GRIDSAN_SIMD_VECTORS(int, int)
GRIDSAN_SIMD_VECTORS(unsigned, uint)
GRIDSAN_SIMD_VECTORS(long, long)
GRIDSAN_SIMD_VECTORS(unsigned long, ulong)
GRIDSAN_SIMD_VECTORS(_Float16, half)
GRIDSAN_SIMD_VECTORS(float, float)
GRIDSAN_SIMD_VECTORS(double, double)

#define GRIDSAN_SIMD_MATRIX(width, rows)                      \
  typedef struct {                                            \
    simd_float##rows columns[width];                          \
  } simd_float##width##x##rows, matrix_float##width##x##rows; \
  GRIDSAN_SIMD_ALIAS(float##width##x##rows)

#define GRIDSAN_SIMD_GEOMETRY(lanes)                                                                     \
  GRIDSAN_SIMD_MATRIX(2, lanes)                                                                          \
  GRIDSAN_SIMD_MATRIX(3, lanes)                                                                          \
  GRIDSAN_SIMD_MATRIX(4, lanes)                                                                          \
  GRIDSAN_SIMD_FUNCTION float simd_dot(simd_float##lanes a, simd_float##lanes b) {                       \
    float sum = 0;                                                                                       \
    for (int lane = 0; lane < lanes; ++lane) sum += a[lane] * b[lane];                                   \
    return sum;                                                                                          \
  }                                                                                                      \
  GRIDSAN_SIMD_FUNCTION simd_float##lanes simd_mul(simd_float##lanes##x##lanes a, simd_float##lanes b) { \
    simd_float##lanes sum = 0;                                                                           \
    for (int lane = 0; lane < lanes; ++lane) sum += a.columns[lane] * b[lane];                           \
    return sum;                                                                                          \
  }                                                                                                      \
  GRIDSAN_SIMD_FUNCTION simd_float##lanes##x##lanes simd_mul(simd_float##lanes##x##lanes a,              \
                                                             simd_float##lanes##x##lanes b) {            \
    for (int lane = 0; lane < lanes; ++lane) b.columns[lane] = simd_mul(a, b.columns[lane]);             \
    return b;                                                                                            \
  }                                                                                                      \
  GRIDSAN_SIMD_FUNCTION float simd_length_squared(simd_float##lanes a) { return simd_dot(a, a); }        \
  GRIDSAN_SIMD_FUNCTION float simd_length(simd_float##lanes a) { return sqrtf(simd_dot(a, a)); }         \
  GRIDSAN_SIMD_FUNCTION float simd_distance(simd_float##lanes a, simd_float##lanes b) {                  \
    return simd_length(a - b);                                                                           \
  }                                                                                                      \
  GRIDSAN_SIMD_FUNCTION simd_float##lanes simd_normalize(simd_float##lanes a) { return a / simd_length(a); }

GRIDSAN_SIMD_GEOMETRY(2)
GRIDSAN_SIMD_GEOMETRY(3)
GRIDSAN_SIMD_GEOMETRY(4)

GRIDSAN_SIMD_FUNCTION simd_float3 simd_cross(simd_float3 a, simd_float3 b) {
  return a.yzx * b.zxy - a.zxy * b.yzx;
}

#ifdef __cplusplus
#define GRIDSAN_SIMD_SHORT_NAME(name)                                     \
  template <class... Operands>                                            \
  auto name(Operands... operands) -> decltype(simd_##name(operands...)) { \
    return simd_##name(operands...);                                      \
  }

namespace simd {
GRIDSAN_SIMD_SHORT_NAME(cross)
GRIDSAN_SIMD_SHORT_NAME(distance)
GRIDSAN_SIMD_SHORT_NAME(dot)
GRIDSAN_SIMD_SHORT_NAME(length)
GRIDSAN_SIMD_SHORT_NAME(length_squared)
GRIDSAN_SIMD_SHORT_NAME(make_float2)
GRIDSAN_SIMD_SHORT_NAME(make_float3)
GRIDSAN_SIMD_SHORT_NAME(make_float4)
GRIDSAN_SIMD_SHORT_NAME(normalize)
}  // namespace simd
#endif

static const simd_float4x4 matrix_identity_float4x4 = {
    {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
