#pragma once

#include <functional>

#include "../../kernel/half.hpp"

#define SYCL_EXT_ONEAPI_BFLOAT16 1

namespace sycl::ext::oneapi {

/// The upper half of a float. Whatever its other operand, arithmetic is on floats and is rounded to this
/// type.
class bfloat16 : public sycl::detail::NarrowFloat<bfloat16> {
  template <class T>
  static constexpr bool is_operand = std::is_arithmetic_v<T> || std::is_same_v<T, half>;
  template <class T>
  using IfOperand = std::enable_if_t<is_operand<T>, int>;

 public:
  bfloat16() = default;
  template <class T, IfOperand<T> = 0>
  constexpr bfloat16(T value) : bits_(rounded(static_cast<float>(value))) {}

  constexpr operator float() const { return __builtin_bit_cast(float, std::uint32_t{bits_} << 16); }
  constexpr explicit operator half() const { return float(*this); }

#define __GRIDSAN_ARITHMETIC(op)                                         \
  friend constexpr bfloat16 operator op(bfloat16 left, bfloat16 right) { \
    return float(left) op float(right);                                  \
  }                                                                      \
  template <class T, IfOperand<T> = 0>                                   \
  friend constexpr bfloat16 operator op(bfloat16 left, T right) {        \
    return float(left) op float(right);                                  \
  }                                                                      \
  template <class T, IfOperand<T> = 0>                                   \
  friend constexpr bfloat16 operator op(T left, bfloat16 right) {        \
    return float(left) op float(right);                                  \
  }                                                                      \
  constexpr bfloat16& operator op## = (float right) { return *this = *this op right; }
  __GRIDSAN_ARITHMETIC(+)
  __GRIDSAN_ARITHMETIC(-)
  __GRIDSAN_ARITHMETIC(*)
  __GRIDSAN_ARITHMETIC(/)
#undef __GRIDSAN_ARITHMETIC

  constexpr bfloat16 operator-() const { return -float(*this); }

 private:
  /// To the nearest, with ties to even. A choice would count as a use of a value that is only converted.
  static constexpr std::uint16_t rounded(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    const std::uint32_t is_nan = (bits & 0x7fffffff) > 0x7f800000;
    return (bits + (1 - is_nan) * (0x7fff + (bits >> 16 & 1))) >> 16 | is_nan << 6;
  }

  std::uint16_t bits_;
};

}  // namespace sycl::ext::oneapi

template <>
struct std::hash<sycl::ext::oneapi::bfloat16> : std::hash<float> {};
