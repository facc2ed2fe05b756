// Arithmetic and conversions with a named rounding mode.
#include "builtin.h"

#pragma OPENCL FP_CONTRACT OFF

// Calls F(..., CUDA's suffix, OpenCL C's) for each mode.
#define FOR_MODES(F, ...) \
  F(__VA_ARGS__, rn, rte) F(__VA_ARGS__, rz, rtz) F(__VA_ARGS__, ru, rtp) F(__VA_ARGS__, rd, rtn)

#define TO_INTEGER(From, name, To, mode, rounding) \
  To __nv_##From##2##name##_##mode(From x) { return convert_##To##_sat_##rounding(x); }
#define TO_REAL(name, From, To, mode, rounding) \
  To __nv_##name##2##To##_##mode(From x) { return convert_##To##_##rounding(x); }
#define CONVERSIONS(name, Integer)                                                          \
  FOR_MODES(TO_INTEGER, float, name, Integer) FOR_MODES(TO_INTEGER, double, name, Integer)  \
  FOR_MODES(TO_REAL, name, Integer, float) FOR_MODES(TO_REAL, name, Integer, double)

CONVERSIONS(int, int)
CONVERSIONS(uint, uint)
CONVERSIONS(ll, long)
CONVERSIONS(ull, ulong)
FOR_MODES(TO_REAL, double, double, float)

ushort __nv_float2half_rn(float x) { return as_ushort((half)x); }
float __nv_half2float(ushort bits) { return as_half(bits); }

// A directed operation takes the nearest result, and steps to its neighbour if that went the wrong way.
// An `error` has the sign of the exact result minus the nearest. It is worked out in double, so for double
// operands it can vanish where the result is close to the subnormal range.
#define DIRECTED(T)                                                                                    \
  HELPER T round_rn(T nearest, double error) { return (void)error, nearest; }                          \
  HELPER T round_ru(T nearest, double error) { return error > 0 ? nextafter(nearest, (T)INFINITY) : nearest; } \
  HELPER T round_rd(T nearest, double error) { return -round_ru(-nearest, -error); }                   \
  HELPER T round_rz(T nearest, double error) {                                                         \
    return signbit(nearest) ? round_ru(nearest, error) : round_rd(nearest, error);                     \
  }

DIRECTED(float)
DIRECTED(double)

HELPER double sum_error(double x, double y) {
  const double sum = x + y;
  return fabs(x) >= fabs(y) ? y - (sum - x) : x - (sum - y);
}

HELPER double fma_error(double x, double y, double z, double nearest) {
  if (isinf(nearest)) return isfinite(x) && isfinite(y) && isfinite(z) ? -nearest : 0;
  const double product = x * y;
  const double low = fma(x, y, -product);
  const double rest = z + low;
  return (product + rest - nearest) + sum_error(product, rest) + sum_error(z, low);
}

// Terms that cancel give -0 when rounding down, as the negated sum does when rounding up.
#define FUSED(T, fused, mode, rounding) \
  PURE_C T __nv_##fused##_##mode(T x, T y, T z) { return fused_##mode(x, y, z); }
#define FUSED_HELPERS(T)                                                                               \
  HELPER T fused_rn(T x, T y, T z) { return fma(x, y, z); }                                            \
  HELPER T fused_rz(T x, T y, T z) { return round_rz(fma(x, y, z), fma_error(x, y, z, fma(x, y, z))); } \
  HELPER T fused_ru(T x, T y, T z) { return round_ru(fma(x, y, z), fma_error(x, y, z, fma(x, y, z))); } \
  HELPER T fused_rd(T x, T y, T z) { return -fused_ru(-x, y, -z); }

FUSED_HELPERS(float)
FUSED_HELPERS(double)
FOR_MODES(FUSED, float, fmaf)
FOR_MODES(FUSED, float, fmaf_ieee)
FOR_MODES(FUSED, double, fma)

#define OPERATIONS(T, letter, mode, rounding)                                                       \
  PURE_C T __nv_##letter##add_##mode(T x, T y) { return fused_##mode(x, (T)1, y); }                 \
  PURE_C T __nv_##letter##sub_##mode(T x, T y) { return fused_##mode(y, (T)-1, x); }                \
  PURE_C T __nv_##letter##mul_##mode(T x, T y) { return round_##mode(x * y, fma_error(x, y, 0, x * y)); } \
  PURE_C T __nv_##letter##div_##mode(T x, T y) {                                                    \
    return round_##mode(x / y, fma(-(double)(x / y), (double)y, (double)x) * sign(y));              \
  }                                                                                                 \
  PURE_C T __nv_##letter##rcp_##mode(T x) { return __nv_##letter##div_##mode(1, x); }               \
  PURE_C T __nv_##letter##sqrt_##mode(T x) {                                                        \
    const T root = __builtin_elementwise_sqrt(x);                                                   \
    return round_##mode(root, fma(-(double)root, (double)root, (double)x));                         \
  }

FOR_MODES(OPERATIONS, float, f)
FOR_MODES(OPERATIONS, double, d)
