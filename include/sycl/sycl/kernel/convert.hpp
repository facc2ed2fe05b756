// Conversions between numbers under a rounding mode.
#pragma once

#include "math.hpp"

namespace __gridsan_cl {

#define __GRIDSAN_CONVERSIONS(name, To, From) \
  To convert_##name##_rtz(From) noexcept;     \
  To convert_##name##_rtp(From) noexcept;     \
  To convert_##name##_rtn(From) noexcept;
#define __GRIDSAN_FROM(From)                  \
  __GRIDSAN_CONVERSIONS(half, _Float16, From) \
  __GRIDSAN_CONVERSIONS(float, float, From)   \
  __GRIDSAN_CONVERSIONS(double, double, From)
__GRIDSAN_FROM(long)
__GRIDSAN_FROM(unsigned long)
__GRIDSAN_FROM(double)
#undef __GRIDSAN_FROM
#undef __GRIDSAN_CONVERSIONS

}  // namespace __gridsan_cl

namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

namespace detail {

template <rounding_mode Mode, class T>
T round_to_integer(T value) {
  if constexpr (Mode == rounding_mode::rte) return sycl::rint(value);
  if constexpr (Mode == rounding_mode::rtp) return sycl::ceil(value);
  if constexpr (Mode == rounding_mode::rtn) return sycl::floor(value);
  return value;
}

/// For the modes that have a direction. `value` is a long, an unsigned long or a double.
template <class To, rounding_mode Mode, class From>
To round_to_floating(From value) {
#define __GRIDSAN_TO(T)                                                                        \
  if constexpr (std::is_same_v<To, T>) {                                                       \
    if constexpr (Mode == rounding_mode::rtz) return ::__gridsan_cl::convert_##T##_rtz(value); \
    if constexpr (Mode == rounding_mode::rtp) return ::__gridsan_cl::convert_##T##_rtp(value); \
    if constexpr (Mode == rounding_mode::rtn) return ::__gridsan_cl::convert_##T##_rtn(value); \
  }
  __GRIDSAN_TO(half)
  __GRIDSAN_TO(float)
  __GRIDSAN_TO(double)
#undef __GRIDSAN_TO
}

template <class To, rounding_mode Mode, class From>
To convert(From value) {
  if constexpr (is_floating<From> && !is_floating<To>) {
    return static_cast<To>(round_to_integer<Mode>(Wide<From>(value)));
  } else if constexpr (is_floating<To> && Mode != rounding_mode::automatic && Mode != rounding_mode::rte) {
    using Exact = std::conditional_t<is_floating<From>, double,
                                     std::conditional_t<std::is_signed_v<From>, long, unsigned long>>;
    return round_to_floating<To, Mode>(static_cast<Exact>(value));
  } else {
    return static_cast<To>(value);
  }
}

}  // namespace detail
}  // namespace sycl
