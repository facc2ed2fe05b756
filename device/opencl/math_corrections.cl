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

// For float, lgamma overflows just below zero, and ldexp takes a subnormal number for zero.
#define THROUGH_DOUBLE(N)                                                                           \
  PURE float##N tgamma(float##N x) { return CONVERT(float, N, tgamma(CONVERT(double, N, x))); }     \
  PURE float##N lgamma(float##N x) { return CONVERT(float, N, lgamma(CONVERT(double, N, x))); }     \
  PURE float##N ldexp(float##N x, int##N n) { return CONVERT(float, N, ldexp(CONVERT(double, N, x), n)); }

FOR_WIDTHS(APPLY, THROUGH_DOUBLE)

// For double, ldexp makes a number of NaN. It also overflows in adding exponents, and any power beyond this
// bound gives what the bound does.
#define LDEXP(N)                                             \
  BUILTIN double##N libclc_ldexp(double##N x, int##N n);     \
  PURE double##N ldexp(double##N x, int##N n) { return isnan(x) ? x : libclc_ldexp(x, clamp(n, -4096, 4096)); }
#define LDEXP_BY_SCALAR(T, N) \
  PURE T##N ldexp(T##N x, int n) { return ldexp(x, (int##N)n); }

FOR_WIDTHS(APPLY, LDEXP)
FOR_VECTOR_WIDTHS(LDEXP_BY_SCALAR, float)
FOR_VECTOR_WIDTHS(LDEXP_BY_SCALAR, double)

// For double, a huge exponent makes a power that should vanish come out large. From 2^64 on, every exponent
// is even, and takes any base but 1 and -1 out of range.
#define POWER(name, N)                                                                          \
  BUILTIN double##N libclc_##name(double##N x, double##N y);                                    \
  PURE double##N name(double##N x, double##N y) {                                               \
    return libclc_##name(x, isfinite(y) ? clamp(y, -0x1p64, 0x1p64) : y);                       \
  }

FOR_WIDTHS(POWER, pow)
FOR_WIDTHS(POWER, powr)
