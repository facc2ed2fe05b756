// Funnel shifts, dot products and bit searches. Clang's headers have the other integer intrinsics.
#pragma once

#include "../vector_types.h"

namespace __gridsan {

__GRIDSAN_DEVICE unsigned long long joined(unsigned low, unsigned high) {
  return static_cast<unsigned long long>(high) << 32 | low;
}

/// The place of set bit number `count` of `bits`, from 1 and from the low end, or ~0 if there are too few.
__GRIDSAN_DEVICE unsigned nth_set_bit(unsigned bits, unsigned count) {
  for (; count > 1 && bits != 0; --count) bits &= bits - 1;
  return static_cast<unsigned>(__builtin_ctzg(bits, -1));
}

}  // namespace __gridsan

__GRIDSAN_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>(__gridsan::joined(low, high) << __builtin_elementwise_min(shift, 32U) >> 32);
}
__GRIDSAN_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>(__gridsan::joined(low, high) >> __builtin_elementwise_min(shift, 32U));
}
__GRIDSAN_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift % 32);
}
__GRIDSAN_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift % 32);
}

__GRIDSAN_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0U;
  if (offset > 0) return __gridsan::nth_set_bit(mask >> base << base, offset);
  const unsigned from_top = __gridsan::nth_set_bit(__builtin_bitreverse32(mask << (31 - base)), -offset);
  return from_top == ~0U ? ~0U : base - from_top;
}

// The sums are unsigned, so that they wrap.
#define __GRIDSAN_DOT_PRODUCTS(T, Bytes, Halves)                                                           \
  __GRIDSAN_DEVICE T __dp4a(Bytes a, Bytes b, T sum) {                                                     \
    return unsigned(sum) + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;                                  \
  }                                                                                                        \
  __GRIDSAN_DEVICE T __dp2a_lo(Halves a, Bytes b, T sum) { return unsigned(sum) + a.x * b.x + a.y * b.y; } \
  __GRIDSAN_DEVICE T __dp2a_hi(Halves a, Bytes b, T sum) { return unsigned(sum) + a.x * b.z + a.y * b.w; } \
  __GRIDSAN_PACKED(__dp4a, T, Bytes, Bytes)                                                                \
  __GRIDSAN_PACKED(__dp2a_lo, T, Halves, Bytes)                                                            \
  __GRIDSAN_PACKED(__dp2a_hi, T, Halves, Bytes)
#define __GRIDSAN_PACKED(name, T, A, B)                                   \
  __GRIDSAN_DEVICE T name(T a, T b, T sum) {                              \
    return name(__builtin_bit_cast(A, a), __builtin_bit_cast(B, b), sum); \
  }
__GRIDSAN_DOT_PRODUCTS(int, char4, short2)
__GRIDSAN_DOT_PRODUCTS(unsigned, uchar4, ushort2)
#undef __GRIDSAN_PACKED
#undef __GRIDSAN_DOT_PRODUCTS
