// The math, common, geometric and relational functions of cl_khr_fp16. Most are those of float, rounded.
#include "builtin.h"

#define WIDE(N, x) CONVERT(float, N, x)
#define NARROW(N, x) CONVERT(half, N, x)

#define UNARY(name, N) \
  PURE half##N name(half##N x) { return NARROW(N, name(WIDE(N, x))); }
#define BINARY(name, N) \
  PURE half##N name(half##N x, half##N y) { return NARROW(N, name(WIDE(N, x), WIDE(N, y))); }
#define TERNARY(name, N)                                        \
  PURE half##N name(half##N x, half##N y, half##N z) {          \
    return NARROW(N, name(WIDE(N, x), WIDE(N, y), WIDE(N, z))); \
  }
#define WITH_INTEGER(name, N) \
  PURE half##N name(half##N x, int##N n) { return NARROW(N, name(WIDE(N, x), n)); }

#define ARITHMETIC(N)                                                                                        \
  UNARY(acos, N) UNARY(acosh, N) UNARY(acospi, N) UNARY(asin, N) UNARY(asinh, N) UNARY(asinpi, N)            \
  UNARY(atan, N) UNARY(atanh, N) UNARY(atanpi, N) UNARY(cbrt, N) UNARY(ceil, N) UNARY(cos, N) UNARY(cosh, N) \
  UNARY(cospi, N) UNARY(degrees, N) UNARY(erf, N) UNARY(erfc, N) UNARY(exp, N) UNARY(exp10, N)               \
  UNARY(exp2, N) UNARY(expm1, N) UNARY(fabs, N) UNARY(floor, N) UNARY(lgamma, N) UNARY(log, N)               \
  UNARY(log10, N) UNARY(log1p, N) UNARY(log2, N) UNARY(logb, N) UNARY(radians, N) UNARY(rint, N)             \
  UNARY(round, N) UNARY(rsqrt, N) UNARY(sign, N) UNARY(sin, N) UNARY(sinh, N) UNARY(sinpi, N) UNARY(sqrt, N) \
  UNARY(tan, N) UNARY(tanh, N) UNARY(tanpi, N) UNARY(tgamma, N) UNARY(trunc, N)                              \
  BINARY(atan2, N) BINARY(atan2pi, N) BINARY(copysign, N) BINARY(fdim, N) BINARY(fmax, N) BINARY(fmin, N)    \
  BINARY(fmod, N) BINARY(hypot, N) BINARY(max, N) BINARY(maxmag, N) BINARY(min, N) BINARY(minmag, N)         \
  BINARY(pow, N) BINARY(powr, N) BINARY(remainder, N) BINARY(step, N)                                        \
  TERNARY(clamp, N) TERNARY(mad, N) TERNARY(mix, N) TERNARY(smoothstep, N)                                   \
  WITH_INTEGER(ldexp, N) WITH_INTEGER(pown, N) WITH_INTEGER(rootn, N)                                        \
  PURE int##N ilogb(half##N x) { return ilogb(WIDE(N, x)); }                                                 \
  PURE half##N nan(ushort##N code) { return as_half##N((ushort##N)(code | (ushort##N)0x7e00)); }             \
  /* Through float the sum would be rounded twice. */                                                        \
  PURE half##N fma(half##N x, half##N y, half##N z) {                                                        \
    return NARROW(N, CONVERT(double, N, x) * CONVERT(double, N, y) + CONVERT(double, N, z));                 \
  }

FOR_WIDTHS(APPLY, ARITHMETIC)

#define WITH_SCALARS(N)                                                                                \
  PURE half##N fmax(half##N x, half y) { return fmax(x, (half##N)y); }                                 \
  PURE half##N fmin(half##N x, half y) { return fmin(x, (half##N)y); }                                 \
  PURE half##N max(half##N x, half y) { return max(x, (half##N)y); }                                   \
  PURE half##N min(half##N x, half y) { return min(x, (half##N)y); }                                   \
  PURE half##N ldexp(half##N x, int n) { return ldexp(x, (int##N)n); }                                 \
  PURE half##N clamp(half##N x, half low, half high) { return clamp(x, (half##N)low, (half##N)high); } \
  PURE half##N mix(half##N x, half##N y, half share) { return mix(x, y, (half##N)share); }             \
  PURE half##N step(half edge, half##N x) { return step((half##N)edge, x); }                           \
  PURE half##N smoothstep(half low, half high, half##N x) {                                            \
    return smoothstep((half##N)low, (half##N)high, x);                                                 \
  }

FOR_VECTOR_WIDTHS(APPLY, WITH_SCALARS)

PURE half nextafter(half x, half towards) {
  if (isunordered(x, towards)) return x + towards;
  if (x == towards) return towards;
  if (x == 0) return copysign(as_half((ushort)1), towards);
  const bool grows = (towards > x) == (x > 0);
  return as_half((ushort)(as_ushort(x) + (grows ? 1 : -1)));
}

#define NEXTAFTER(N)                                                                                  \
  PURE half##N nextafter(half##N x, half##N towards) {                                                \
    return (half##N)(nextafter(x.LOW_##N, towards.LOW_##N), nextafter(x.HIGH_##N, towards.HIGH_##N)); \
  }

FOR_VECTOR_WIDTHS(APPLY, NEXTAFTER)

#define GEOMETRIC(N)                                                                    \
  PURE half dot(half##N x, half##N y) { return dot(WIDE(N, x), WIDE(N, y)); }           \
  PURE half distance(half##N x, half##N y) { return distance(WIDE(N, x), WIDE(N, y)); } \
  PURE half length(half##N x) { return length(WIDE(N, x)); }

GEOMETRIC()
GEOMETRIC(2)
GEOMETRIC(3)
GEOMETRIC(4)

// I is int for a scalar, and short for the lanes of a vector.
#define TEST(name, I, N) \
  PURE I##N name(half##N x) { return CONVERT(I, N, name(WIDE(N, x))); }
#define COMPARISON(name, I, N) \
  PURE I##N name(half##N x, half##N y) { return CONVERT(I, N, name(WIDE(N, x), WIDE(N, y))); }

#define RELATIONAL(I, N)                                                                    \
  TEST(isfinite, I, N) TEST(isinf, I, N) TEST(isnan, I, N) TEST(signbit, I, N)              \
  COMPARISON(isequal, I, N) COMPARISON(isnotequal, I, N) COMPARISON(isgreater, I, N)        \
  COMPARISON(isgreaterequal, I, N) COMPARISON(isless, I, N) COMPARISON(islessequal, I, N)   \
  COMPARISON(islessgreater, I, N) COMPARISON(isordered, I, N) COMPARISON(isunordered, I, N) \
  PURE I##N isnormal(half##N x) { return isfinite(x) & (fabs(x) >= HALF_MIN); }

RELATIONAL(int, )
FOR_VECTOR_WIDTHS(RELATIONAL, short)
