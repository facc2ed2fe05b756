// The math functions that libclc gets wrong.
#include "builtin.h"

// libclc's tgamma is wrong for negative arguments, and for large ones loses the digits that exp(lgamma(x))
// cannot keep. This one moves x into [1, 2], where that formula is accurate, by Γ(x + 1) = x Γ(x).
PURE double tgamma(double x) {
  const double overflows_from = 172;
  const double vanishes_below = -190;
  if (x == 0) return copysign((double)INFINITY, x);
  if (isnan(x) || (x < 0 && x == floor(x))) return NAN;
  if (x >= overflows_from) return INFINITY;
  if (x < vanishes_below) return copysign(0.0, sinpi(x));

  const int steps = (int)floor(x) - 1;
  double result = exp(lgamma(x - steps));
  for (int step = steps; step > 0; --step) result *= x - step;
  for (int step = steps + 1; step <= 0; ++step) result /= x - step;
  return result;
}

#define VECTOR_TGAMMA(N) \
  PURE double##N tgamma(double##N x) { return (double##N)(tgamma(x.LOW_##N), tgamma(x.HIGH_##N)); }

FOR_VECTOR_WIDTHS(APPLY, VECTOR_TGAMMA)

// For float, lgamma overflows just below zero, and the rest take subnormal numbers for zero.
#define WIDE(N, x) CONVERT(double, N, x)
#define UNARY(name, N) \
  PURE float##N name(float##N x) { return CONVERT(float, N, name(WIDE(N, x))); }
#define BINARY(name, N) \
  PURE float##N name(float##N x, float##N y) { return CONVERT(float, N, name(WIDE(N, x), WIDE(N, y))); }
#define WITH_INTEGER(name, N) \
  PURE float##N name(float##N x, int##N n) { return CONVERT(float, N, name(WIDE(N, x), n)); }

FOR_WIDTHS(UNARY, tgamma)
FOR_WIDTHS(UNARY, lgamma)
FOR_WIDTHS(UNARY, erfc)
FOR_WIDTHS(BINARY, fmod)
FOR_WIDTHS(BINARY, remainder)
FOR_WIDTHS(WITH_INTEGER, ldexp)
FOR_WIDTHS(WITH_INTEGER, rootn)

// These two flush as well, but are too common to go through double. A subnormal result is made as a square.
#define EXPONENTIAL(name, subnormal_below, N)                          \
  BUILTIN float##N libclc_##name(float##N x);                          \
  PURE float##N name(float##N x) {                                     \
    const float##N y = libclc_##name(x < subnormal_below ? x / 2 : x); \
    return x < subnormal_below ? y * y : y;                            \
  }

FOR_WIDTHS(EXPONENTIAL, exp, -87.33f)
FOR_WIDTHS(EXPONENTIAL, exp2, -126.0f)

// For double, ldexp makes a number of NaN. It also overflows in adding exponents, and any power beyond this
// bound gives what the bound does.
#define LDEXP(N)                                                  \
  BUILTIN double##N libclc_ldexp(double##N x, int##N n);          \
  PURE double##N ldexp(double##N x, int##N n) {                   \
    return isnan(x) ? x : libclc_ldexp(x, clamp(n, -4096, 4096)); \
  }
#define LDEXP_BY_SCALAR(T, N) \
  PURE T##N ldexp(T##N x, int n) { return ldexp(x, (int##N)n); }

FOR_WIDTHS(APPLY, LDEXP)
FOR_VECTOR_WIDTHS(LDEXP_BY_SCALAR, float)
FOR_VECTOR_WIDTHS(LDEXP_BY_SCALAR, double)

// For double, a huge exponent makes a power that should vanish come out large. From 2^64 on, every exponent
// is even, and takes any base but 1 and -1 out of range.
#define POWER(name, N)                                                    \
  BUILTIN double##N libclc_##name(double##N x, double##N y);              \
  PURE double##N name(double##N x, double##N y) {                         \
    return libclc_##name(x, isfinite(y) ? clamp(y, -0x1p64, 0x1p64) : y); \
  }

FOR_WIDTHS(POWER, pow)
FOR_WIDTHS(POWER, powr)
