// The integer functions, and those that only move bits, under the names that CUDA's headers call them by.
#include "builtin.h"

#define OF_X(Result, name, T, result) \
  Result __nv_##name(T x) { return result; }
#define OF_XY(T, name, result) \
  T __nv_##name(T x, T y) { return result; }

#define FOR_WIDTH(T, ll, reverse)                     \
  OF_X(T, ll##abs, T, abs(x))                         \
  OF_X(int, clz##ll, T, clz(x))                       \
  OF_X(int, popc##ll, T, popcount(x))                 \
  OF_X(int, ffs##ll, T, (x != 0) * (ctz(x) + 1))      \
  OF_X(u##T, brev##ll, u##T, reverse(x))              \
  OF_XY(T, ll##min, min(x, y))                        \
  OF_XY(T, ll##max, max(x, y))                        \
  OF_XY(u##T, u##ll##min, min(x, y))                  \
  OF_XY(u##T, u##ll##max, max(x, y))

FOR_WIDTH(int, , __builtin_bitreverse32)
FOR_WIDTH(long, ll, __builtin_bitreverse64)

HELPER int low_24_bits(int x) { return x << 8 >> 8; }
HELPER uint low_24_bits(uint x) { return x << 8 >> 8; }

#define FOR_SIGNEDNESS(u)                                           \
  OF_XY(u##int, u##hadd, hadd(x, y))                                \
  OF_XY(u##int, u##rhadd, rhadd(x, y))                              \
  OF_XY(u##int, u##mul24, low_24_bits(x) * low_24_bits(y))          \
  OF_XY(u##int, u##mulhi, mul_hi(x, y))                             \
  OF_XY(u##long, u##mul64hi, mul_hi(x, y))                          \
  uint __nv_##u##sad(u##int x, u##int y, uint sum) { return abs_diff(x, y) + sum; }

FOR_SIGNEDNESS()
FOR_SIGNEDNESS(u)

HELPER uint picked_byte(ulong bytes, uint selectors, int place) {
  return (uint)(bytes >> 8 * (selectors >> 4 * place & 7) & 0xff) << 8 * place;
}

uint __nv_byte_perm(uint low, uint high, uint selectors) {
  const ulong bytes = (ulong)high << 32 | low;
  return picked_byte(bytes, selectors, 0) | picked_byte(bytes, selectors, 1) |
         picked_byte(bytes, selectors, 2) | picked_byte(bytes, selectors, 3);
}

// The place of the `offset`th set bit of `mask`, counting up from `base`, or down if `offset` is negative.
PURE_C uint __llvm_nvvm_fns(uint mask, uint base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0U;
  uint left = abs(offset);
  for (uint place = base; place < 32; place += offset > 0 ? 1 : -1)
    if ((mask >> place & 1) && --left == 0) return place;
  return ~0U;
}

OF_X(int, float_as_int, float, as_int(x))
OF_X(uint, float_as_uint, float, as_uint(x))
OF_X(float, int_as_float, int, as_float(x))
OF_X(float, uint_as_float, uint, as_float(x))
OF_X(long, double_as_longlong, double, as_long(x))
OF_X(double, longlong_as_double, long, as_double(x))
OF_X(int, double2hiint, double, as_long(x) >> 32)
OF_X(int, double2loint, double, as_long(x))

double __nv_hiloint2double(uint high, uint low) { return as_double((ulong)high << 32 | low); }
