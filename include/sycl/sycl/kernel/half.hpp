#pragma once

#include <functional>
#include <limits>

#include "intrinsics.hpp"
#include "narrow_float.hpp"

namespace sycl {

/// With an integer it computes as a half, and with a wider floating type as that.
class half : public detail::NarrowFloat<half> {
  template <class T>
  using IfArithmetic = std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, _Float16>, int>;

  template <class T>
  using With = std::conditional_t<std::is_floating_point_v<T>, T, half>;

 public:
  half() = default;
  template <class T, IfArithmetic<T> = 0>
  constexpr half(T value) : value_(static_cast<_Float16>(value)) {}

  constexpr operator float() const { return value_; }

#define __GRIDSAN_ARITHMETIC(op)                                                                   \
  friend constexpr half operator op(half left, half right) { return float(left) op float(right); } \
  template <class T, IfArithmetic<T> = 0>                                                          \
  friend constexpr With<T> operator op(half left, T right) {                                       \
    return With<T>(left) op With<T>(right);                                                        \
  }                                                                                                \
  template <class T, IfArithmetic<T> = 0>                                                          \
  friend constexpr With<T> operator op(T left, half right) {                                       \
    return With<T>(left) op With<T>(right);                                                        \
  }                                                                                                \
  constexpr half& operator op## = (half right) { return *this = *this op right; }
  __GRIDSAN_ARITHMETIC(+)
  __GRIDSAN_ARITHMETIC(-)
  __GRIDSAN_ARITHMETIC(*)
  __GRIDSAN_ARITHMETIC(/)
#undef __GRIDSAN_ARITHMETIC

  constexpr half operator+() const { return *this; }
  constexpr half operator-() const { return -value_; }

 private:
  _Float16 value_;
};

}  // namespace sycl

template <>
struct std::hash<sycl::half> : std::hash<float> {};

template <>
struct std::numeric_limits<sycl::half> : std::numeric_limits<float> {
  static constexpr int digits = __FLT16_MANT_DIG__;
  static constexpr int digits10 = __FLT16_DIG__;
  static constexpr int max_digits10 = __FLT16_DECIMAL_DIG__;
  static constexpr int min_exponent = __FLT16_MIN_EXP__;
  static constexpr int min_exponent10 = __FLT16_MIN_10_EXP__;
  static constexpr int max_exponent = __FLT16_MAX_EXP__;
  static constexpr int max_exponent10 = __FLT16_MAX_10_EXP__;

  static constexpr sycl::half min() noexcept { return __FLT16_MIN__; }
  static constexpr sycl::half max() noexcept { return __FLT16_MAX__; }
  static constexpr sycl::half lowest() noexcept { return -max(); }
  static constexpr sycl::half epsilon() noexcept { return __FLT16_EPSILON__; }
  static constexpr sycl::half denorm_min() noexcept { return __FLT16_DENORM_MIN__; }
  static constexpr sycl::half round_error() noexcept { return 0.5; }
  static constexpr sycl::half infinity() noexcept { return __builtin_inff16(); }
  static constexpr sycl::half quiet_NaN() noexcept { return __builtin_nanf16(""); }
  static constexpr sycl::half signaling_NaN() noexcept { return __builtin_nansf16(""); }
};
