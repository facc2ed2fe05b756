// The integer functions, and those that take integers and floating types alike.
#pragma once

#include "math.hpp"

#define __GRIDSAN_UNARY(name) __GRIDSAN_BUILTIN(INTEGERS, Integer, 1, name)
#define __GRIDSAN_BINARY(name) __GRIDSAN_BUILTIN(INTEGERS, Integer, 2, name)
#define __GRIDSAN_TERNARY(name) __GRIDSAN_BUILTIN(INTEGERS, Integer, 3, name)
#define __GRIDSAN_ANY_NUMBER(arity, name) \
  __GRIDSAN_DECLARE(FLOATS, arity, name) __GRIDSAN_BUILTIN(INTEGERS, Number, arity, name)
// clang-format off
__GRIDSAN_UNARY(clz) __GRIDSAN_UNARY(ctz) __GRIDSAN_UNARY(popcount)
__GRIDSAN_BINARY(abs_diff) __GRIDSAN_BINARY(add_sat) __GRIDSAN_BINARY(hadd) __GRIDSAN_BINARY(mul_hi)
__GRIDSAN_BINARY(rhadd) __GRIDSAN_BINARY(rotate) __GRIDSAN_BINARY(sub_sat)
__GRIDSAN_TERNARY(mad_hi) __GRIDSAN_TERNARY(mad_sat)
__GRIDSAN_ANY_NUMBER(2, min) __GRIDSAN_ANY_NUMBER(2, max) __GRIDSAN_ANY_NUMBER(3, clamp)
#undef __GRIDSAN_UNARY
#undef __GRIDSAN_BINARY
#undef __GRIDSAN_TERNARY
#undef __GRIDSAN_ANY_NUMBER

namespace __gridsan_cl {
  // clang-format on

  __GRIDSAN_FOR_INTEGERS(__GRIDSAN_DECLARE_1, abs)
  __GRIDSAN_DECLARE_2(mul24, int)
  __GRIDSAN_DECLARE_2(mul24, unsigned)
  __GRIDSAN_DECLARE_3(mad24, int)
  __GRIDSAN_DECLARE_3(mad24, unsigned)

}  // namespace __gridsan_cl

namespace sycl {

__GRIDSAN_LANEWISE(Integer, 2, mul24, mul24)
__GRIDSAN_LANEWISE(Integer, 3, mad24, mad24)

template <class... X, class T = detail::Number<X...>, std::enable_if_t<sizeof...(X) == 1, int> = 0>
detail::Shaped<T, X...> abs(const X&... x) {
  if constexpr (detail::is_floating<T>)
    return sycl::fabs(x...);
  else
    return detail::lanewise<T>([](T each) { return ::__gridsan_cl::abs(detail::to_builtin<T>(each)); }, x...);
}

template <class High, class Low, class T = detail::Integer<High>,
          class Wide = std::conditional_t<std::is_signed_v<T>, detail::Signed<2 * sizeof(T)>,
                                          detail::Unsigned<2 * sizeof(T)>>>
detail::Shaped<Wide, High> upsample(const High& high, const Low& low) {
  return detail::lanewise<Wide>(
      [](T above, detail::Unsigned<sizeof(T)> below) { return detail::Bits(above) << 8 * sizeof(T) | below; },
      high, low);
}

}  // namespace sycl
