// The math functions that CUDA has and OpenCL C lacks. Each is worked out in double.
#include "builtin.h"

#define BOTH(name, result)                             \
  PURE_C double __nv_##name(double x) { return result; } \
  PURE_C float __nv_##name##f(float x) { return __nv_##name(x); }

// From 8 on, a continued fraction converges quickly, and before that exp(x²) is far from overflowing.
static PURE double scaled_erfc(double x) {
  if (!(x >= 8)) {
    const double square = x * x;
    return square > 710 ? INFINITY : exp(square) * (1 + fma(x, x, -square)) * erfc(x);
  }
  double tail = x;
  for (int depth = 24; depth > 0; --depth) tail = x + depth / (2 * tail);
  return M_2_SQRTPI / 2 / tail;
}

// The x with erf(x) = y and erfc(x) = rest, for y in [0, 1]. Whichever of the two is smaller is the more exact.
// Newton's method works on erf, or on the logarithm of erfc. Both are concave, so it converges.
static PURE double invert_erf(double y, double rest) {
  if (!(rest > 0)) return rest == 0 ? INFINITY : NAN;
  double x = y < rest ? 0 : sqrt(-log(rest));
  for (int step = 0; step < 8; ++step) {
    if (y < rest)
      x -= (erf(x) - y) * exp(x * x) / M_2_SQRTPI;
    else
      x += (log(scaled_erfc(x)) - x * x - log(rest)) * scaled_erfc(x) / M_2_SQRTPI;
  }
  return x;
}

BOTH(erfcx, scaled_erfc(x))
BOTH(erfinv, copysign(invert_erf(fabs(x), 1 - fabs(x)), x))
BOTH(erfcinv, x <= 1 ? invert_erf(1 - x, x) : -invert_erf(x - 1, 2 - x))
BOTH(normcdf, erfc(-x * M_SQRT1_2) / 2)
BOTH(normcdfinv, -M_SQRT2 * __nv_erfcinv(2 * x))

// The power series of the modified Bessel function of order 0 or 1, whose terms have one sign.
static PURE double bessel_i(int order, double x) {
  double term = order == 0 ? 1 : x / 2;
  double sum = term;
  for (double k = 1; fabs(term) > fabs(sum) * 0x1p-54; ++k) {
    term *= x * x / (4 * k * (k + order));
    sum += term;
  }
  return isnan(x) ? x : sum;
}

BOTH(cyl_bessel_i0, bessel_i(0, x))
BOTH(cyl_bessel_i1, bessel_i(1, x))
