// The geometric functions whose result is a vector. A lane of it depends on other lanes of the operands, so
// these cannot simply be pure.
#include "builtin.h"

#define CROSS(T)                                                                \
  BUILTIN T##3 cross(T##3 a, T##3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }  \
  BUILTIN T##4 cross(T##4 a, T##4 b) { return (T##4)(cross(a.xyz, b.xyz), 0); }

FOR_FLOATS(APPLY, CROSS)

// The length goes unused but for making every lane undefined if one is. WIDE is the type to compute in.
#define NORMALIZE(name, T, WIDE, N)                                             \
  BUILTIN WIDE##N libclc_##name(WIDE##N x);                                     \
  static PURE T##N name##_given(T##N x, T##N lengths __attribute__((unused))) { \
    return CONVERT(T, N, libclc_##name(CONVERT(WIDE, N, x)));                   \
  }                                                                             \
  BUILTIN T##N name(T##N x) { return name##_given(x, (T##N)dot(x, x)); }
#define NORMALIZES(...) \
  NORMALIZE(__VA_ARGS__, ) NORMALIZE(__VA_ARGS__, 2) NORMALIZE(__VA_ARGS__, 3) NORMALIZE(__VA_ARGS__, 4)

NORMALIZES(normalize, half, float)
NORMALIZES(normalize, float, float)
NORMALIZES(normalize, double, double)
NORMALIZES(fast_normalize, float, float)
