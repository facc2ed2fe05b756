// numeric_limits.
#pragma once

#include "constants.h"
#include "intrinsics.h"

namespace metal {

enum float_round_style {
  round_indeterminate = -1,
  round_toward_zero,
  round_to_nearest,
  round_toward_infinity,
  round_toward_neg_infinity
};
enum float_denorm_style { denorm_indeterminate = -1, denorm_absent, denorm_present };

}  // namespace metal

namespace __gridsan {

/// Right for integers. Of any other type that is no number, all is zero.
template <class T>
struct ExactLimits {
  static constexpr bool is_specialized = __is_arithmetic(T), is_signed = __is_signed(T);
  static constexpr bool is_integer = __is_integral(T), is_exact = is_integer, is_bounded = is_specialized;
  static constexpr bool is_modulo = __is_unsigned(T) && !__is_same(T, bool);
  static constexpr bool has_infinity = __is_floating_point(T), has_quiet_NaN = has_infinity;
  static constexpr bool has_signaling_NaN = false, has_denorm_loss = false, is_iec559 = false;
  static constexpr bool traps = false, tinyness_before = false;
  static constexpr int radix = is_specialized ? 2 : 0;
  static constexpr int digits = __is_same(T, bool) ? 1 : is_integer * (8 * int(sizeof(T)) - is_signed);
  static constexpr int digits10 = digits * 3 / 10, max_digits10 = 0;
  static constexpr int min_exponent = 0, min_exponent10 = 0, max_exponent = 0, max_exponent10 = 0;
  static constexpr auto has_denorm = has_infinity ? metal::denorm_present : metal::denorm_absent;
  static constexpr auto round_style = has_infinity ? metal::round_to_nearest : metal::round_toward_zero;

  static constexpr T max() {
    if constexpr (is_integer)
      return T(~0UL >> (64 - digits));
    else
      return T();
  }
  static constexpr T min() {
    if constexpr (is_signed)
      return T(-max() - 1);
    else
      return T();
  }
  static constexpr T lowest() { return min(); }
  static constexpr T epsilon() { return T(); }
  static constexpr T round_error() { return T(); }
  static constexpr T infinity() { return T(); }
  static constexpr T quiet_NaN() { return T(); }
  static constexpr T signaling_NaN() { return T(); }
  static constexpr T denorm_min() { return T(); }
};

}  // namespace __gridsan

namespace metal {

/// Programs specialise this for their own types, through `#pragma METAL internals`.
template <class T, class = void>
struct _numeric_limits_impl : __gridsan::ExactLimits<T> {};

template <class T>
struct numeric_limits : conditional_t<is_same_v<T, __gridsan::Plain<T>>, _numeric_limits_impl<T>,
                                      numeric_limits<__gridsan::Plain<T>>> {};

/// Each lane has the limit of its element.
template <class T, int N, bool Packed>
struct numeric_limits<__metal::Vector<T, N, Packed>> : numeric_limits<T> {
#define LIMIT(name) \
  static constexpr __metal::Vector<T, N, Packed> name() { return numeric_limits<T>::name(); }
  LIMIT(max)
  LIMIT(min)
  LIMIT(lowest)
  LIMIT(epsilon)
  LIMIT(round_error)
  LIMIT(infinity)
  LIMIT(quiet_NaN)
  LIMIT(signaling_NaN)
  LIMIT(denorm_min)
#undef LIMIT
};

#define REAL_LIMITS(T, prefix)                                                                  \
  template <>                                                                                   \
  struct numeric_limits<T> : __gridsan::ExactLimits<T> {                                        \
    static constexpr int digits = prefix##_MANT_DIG, digits10 = prefix##_DIG;                   \
    static constexpr int max_digits10 = 2 + digits * 3 / 10;                                    \
    static constexpr int min_exponent = prefix##_MIN_EXP, min_exponent10 = prefix##_MIN_10_EXP; \
    static constexpr int max_exponent = prefix##_MAX_EXP, max_exponent10 = prefix##_MAX_10_EXP; \
    static constexpr T max() { return prefix##_MAX; }                                           \
    static constexpr T min() { return prefix##_MIN; }                                           \
    static constexpr T lowest() { return -max(); }                                              \
    static constexpr T epsilon() { return prefix##_EPSILON; }                                   \
    static constexpr T round_error() { return T(0.5F); }                                        \
    static constexpr T infinity() { return T(INFINITY); }                                       \
    static constexpr T quiet_NaN() { return T(NAN); }                                           \
    static constexpr T signaling_NaN() { return T(NAN); }                                       \
    static constexpr T denorm_min() { return min() * epsilon(); }                               \
  };
REAL_LIMITS(float, FLT)
REAL_LIMITS(half, HALF)
REAL_LIMITS(bfloat, BFLT)
#undef REAL_LIMITS

}  // namespace metal
