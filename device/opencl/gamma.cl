// tgamma. libclc's is wrong for negative arguments, and for large ones loses the digits that exp(lgamma(x))
// cannot keep. This one moves x into [1, 2], where that formula is accurate, by Γ(x + 1) = x Γ(x).
#include "builtin.h"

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

PURE float tgamma(float x) { return tgamma((double)x); }

FOR_VECTOR_WIDTHS(LANEWISE, tgamma, float)
FOR_VECTOR_WIDTHS(LANEWISE, tgamma, double)
