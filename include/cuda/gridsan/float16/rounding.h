// What half and bfloat16 have in common: rounding from wider numbers. A format is a struct that has
// `widen`, from its bits to a float, and `nearest`, from a float or a double to its bits.
// Nothing here branches on a value, so one that is undefined is reported where the program uses it.
#pragma once

#ifdef __CUDA__
#include "../../cuda_runtime.h"
#endif

#include <math.h>

#include "../../vector_types.h"

namespace __gridsan {

/// Named as in the intrinsics: to nearest, towards zero, down and up.
enum class Rounding { rn, rz, rd, ru };

template <class Format, Rounding Mode>
__GRIDSAN_ANYWHERE unsigned short narrow(double exact) {
  const unsigned short bits = Format::nearest(exact);
  if (Mode == Rounding::rn) return bits;
  const double size = __builtin_fabs(exact), nearest_size = __builtin_fabsf(Format::widen(bits));
  const int is_negative = bits >> 15;
  const int outwards = Mode == Rounding::rz ? 0 : is_negative ^ (Mode == Rounding::ru);
  // Neighbouring numbers have neighbouring bits.
  return static_cast<unsigned short>(bits + (outwards & (nearest_size < size)) -
                                     ((outwards ^ 1) & (nearest_size > size)));
}

template <class Format>
__GRIDSAN_ANYWHERE unsigned short sum(unsigned short a, unsigned short b) {
  return Format::nearest(Format::widen(a) + Format::widen(b));
}

/// `yes` if the condition holds, else `no`.
template <class Integer>
__GRIDSAN_ANYWHERE Integer choose(bool condition, Integer yes, Integer no) {
  return static_cast<Integer>(condition * yes + !condition * no);
}

/// Saturates, and takes NaN for zero, or at 64 bits for the top bit alone.
template <class Integer, Rounding Mode>
__GRIDSAN_ANYWHERE Integer to_integer(float value) {
  const bool is_signed = static_cast<Integer>(-1) < 0;
  const unsigned long long top = 1ULL << (8 * sizeof(Integer) - 1);
  const float end = (is_signed ? 1.0F : 2.0F) * top;
  const float whole = Mode == Rounding::rn   ? __builtin_rintf(value)
                      : Mode == Rounding::rz ? __builtin_truncf(value)
                      : Mode == Rounding::rd ? __builtin_floorf(value)
                                             : __builtin_ceilf(value);
  const float inside =
      __builtin_fminf(__builtin_fmaxf(whole, is_signed ? -end : 0), end * (1 - 1.0F / (1 << 24)));
  const Integer largest = static_cast<Integer>(is_signed ? top - 1 : ~0ULL);
  return choose(value != value, static_cast<Integer>(sizeof(Integer) == 8 ? top : 0),
                choose(whole >= end, largest, static_cast<Integer>(inside)));
}

}  // namespace __gridsan
