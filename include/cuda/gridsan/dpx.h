// The DPX functions: minima and maxima of a word, or of each half of one. The host can call them too.
#pragma once

#include "../vector_types.h"

namespace __gridsan {

template <class Lane>
using LanesOfWord = Lane __attribute__((ext_vector_type(4 / sizeof(Lane))));

}  // namespace __gridsan

#define __GRIDSAN_LANES(Lane, word) __builtin_bit_cast(__gridsan::LanesOfWord<Lane>, word)

#define __GRIDSAN_PICK(op, T, Lane, a, b) \
  __builtin_bit_cast(T, __builtin_elementwise_##op(__GRIDSAN_LANES(Lane, a), __GRIDSAN_LANES(Lane, b)))

// The sum is unsigned, so that it wraps.
#define __GRIDSAN_OF_THREE(op, suffix, T, Lane, UnsignedLane)                                               \
  __GRIDSAN_ANYWHERE T __vi##op##3_##suffix(T a, T b, T c) {                                                \
    return __GRIDSAN_PICK(op, T, Lane, __GRIDSAN_PICK(op, T, Lane, a, b), c);                               \
  }                                                                                                         \
  __GRIDSAN_ANYWHERE T __viadd##op##_##suffix(T a, T b, T c) {                                              \
    return __GRIDSAN_PICK(op, T, Lane, __GRIDSAN_LANES(UnsignedLane, a) + __GRIDSAN_LANES(UnsignedLane, b), \
                          c);                                                                               \
  }

#define __GRIDSAN_NOT_BELOW_ZERO(op, suffix, T, Lane)                          \
  __GRIDSAN_ANYWHERE T __vi##op##_##suffix##_relu(T a, T b) {                  \
    return __GRIDSAN_PICK(max, T, Lane, __GRIDSAN_PICK(op, T, Lane, a, b), 0); \
  }                                                                            \
  __GRIDSAN_ANYWHERE T __vi##op##3_##suffix##_relu(T a, T b, T c) {            \
    return __GRIDSAN_PICK(max, T, Lane, __vi##op##3_##suffix(a, b, c), 0);     \
  }                                                                            \
  __GRIDSAN_ANYWHERE T __viadd##op##_##suffix##_relu(T a, T b, T c) {          \
    return __GRIDSAN_PICK(max, T, Lane, __viadd##op##_##suffix(a, b, c), 0);   \
  }

// These also tell whether the result is the first operand.
#define __GRIDSAN_OF_WORDS(op, suffix, T)                               \
  __GRIDSAN_OF_THREE(op, suffix, T, T, unsigned)                        \
  __GRIDSAN_ANYWHERE T __vib##op##_##suffix(T a, T b, bool* is_first) { \
    const T result = __builtin_elementwise_##op(a, b);                  \
    *is_first = result == a;                                            \
    return result;                                                      \
  }
#define __GRIDSAN_OF_HALVES(op, suffix, Lane)                                                   \
  __GRIDSAN_OF_THREE(op, suffix, unsigned, Lane, unsigned short)                                \
  __GRIDSAN_ANYWHERE unsigned __vib##op##_##suffix(unsigned a, unsigned b, bool* is_first_high, \
                                                   bool* is_first_low) {                        \
    const unsigned result = __GRIDSAN_PICK(op, unsigned, Lane, a, b);                           \
    *is_first_high = (result ^ a) >> 16 == 0;                                                   \
    *is_first_low = (result ^ a) << 16 == 0;                                                    \
    return result;                                                                              \
  }

#define __GRIDSAN_DPX(op)                        \
  __GRIDSAN_OF_WORDS(op, s32, int)               \
  __GRIDSAN_OF_WORDS(op, u32, unsigned)          \
  __GRIDSAN_OF_HALVES(op, s16x2, short)          \
  __GRIDSAN_OF_HALVES(op, u16x2, unsigned short) \
  __GRIDSAN_NOT_BELOW_ZERO(op, s32, int, int)    \
  __GRIDSAN_NOT_BELOW_ZERO(op, s16x2, unsigned, short)
__GRIDSAN_DPX(min)
__GRIDSAN_DPX(max)

#undef __GRIDSAN_DPX
#undef __GRIDSAN_OF_HALVES
#undef __GRIDSAN_OF_WORDS
#undef __GRIDSAN_NOT_BELOW_ZERO
#undef __GRIDSAN_OF_THREE
#undef __GRIDSAN_PICK
#undef __GRIDSAN_LANES
