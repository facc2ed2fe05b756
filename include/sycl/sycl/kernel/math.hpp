// The math and common functions, and their native and half-precision forms.
#pragma once

#include "builtins.hpp"

#define __GRIDSAN_UNARY(name) __GRIDSAN_BUILTIN(FLOATS, Floating, 1, name)
#define __GRIDSAN_BINARY(name) __GRIDSAN_BUILTIN(FLOATS, Floating, 2, name)
#define __GRIDSAN_TERNARY(name) __GRIDSAN_BUILTIN(FLOATS, Floating, 3, name)
// clang-format off
__GRIDSAN_UNARY(acos) __GRIDSAN_UNARY(acosh) __GRIDSAN_UNARY(acospi) __GRIDSAN_UNARY(asin)
__GRIDSAN_UNARY(asinh) __GRIDSAN_UNARY(asinpi) __GRIDSAN_UNARY(atan) __GRIDSAN_UNARY(atanh)
__GRIDSAN_UNARY(atanpi) __GRIDSAN_UNARY(cbrt) __GRIDSAN_UNARY(ceil) __GRIDSAN_UNARY(cos) __GRIDSAN_UNARY(cosh)
__GRIDSAN_UNARY(cospi) __GRIDSAN_UNARY(erf) __GRIDSAN_UNARY(erfc) __GRIDSAN_UNARY(exp) __GRIDSAN_UNARY(exp10)
__GRIDSAN_UNARY(exp2) __GRIDSAN_UNARY(expm1) __GRIDSAN_UNARY(fabs) __GRIDSAN_UNARY(floor)
__GRIDSAN_UNARY(lgamma) __GRIDSAN_UNARY(log) __GRIDSAN_UNARY(log10) __GRIDSAN_UNARY(log1p)
__GRIDSAN_UNARY(log2) __GRIDSAN_UNARY(logb) __GRIDSAN_UNARY(rint) __GRIDSAN_UNARY(round)
__GRIDSAN_UNARY(rsqrt) __GRIDSAN_UNARY(sin) __GRIDSAN_UNARY(sinh) __GRIDSAN_UNARY(sinpi) __GRIDSAN_UNARY(sqrt)
__GRIDSAN_UNARY(tan) __GRIDSAN_UNARY(tanh) __GRIDSAN_UNARY(tanpi) __GRIDSAN_UNARY(tgamma)
__GRIDSAN_UNARY(trunc) __GRIDSAN_UNARY(degrees) __GRIDSAN_UNARY(radians) __GRIDSAN_UNARY(sign)
__GRIDSAN_BINARY(atan2) __GRIDSAN_BINARY(atan2pi) __GRIDSAN_BINARY(copysign) __GRIDSAN_BINARY(fdim)
__GRIDSAN_BINARY(fmax) __GRIDSAN_BINARY(fmin) __GRIDSAN_BINARY(fmod) __GRIDSAN_BINARY(hypot)
__GRIDSAN_BINARY(maxmag) __GRIDSAN_BINARY(minmag) __GRIDSAN_BINARY(nextafter) __GRIDSAN_BINARY(pow)
__GRIDSAN_BINARY(powr) __GRIDSAN_BINARY(remainder) __GRIDSAN_BINARY(step)
__GRIDSAN_TERNARY(fma) __GRIDSAN_TERNARY(mad) __GRIDSAN_TERNARY(mix) __GRIDSAN_TERNARY(smoothstep)
#undef __GRIDSAN_UNARY
#undef __GRIDSAN_BINARY
#undef __GRIDSAN_TERNARY

namespace __gridsan_cl {
  // clang-format on

#define __GRIDSAN_MIXED(unused, T) \
  int ilogb(T) noexcept;           \
  T ldexp(T, int) noexcept;        \
  T pown(T, int) noexcept;         \
  T rootn(T, int) noexcept;        \
  T fract(T, T*) noexcept;         \
  T modf(T, T*) noexcept;          \
  T sincos(T, T*) noexcept;        \
  T frexp(T, int*) noexcept;       \
  T lgamma_r(T, int*) noexcept;    \
  T remquo(T, T, int*) noexcept;
  __GRIDSAN_FOR_FLOATS(__GRIDSAN_MIXED, )
#undef __GRIDSAN_MIXED

  _Float16 nan(unsigned short) noexcept;
  float nan(unsigned) noexcept;
  double nan(unsigned long) noexcept;

}  // namespace __gridsan_cl

namespace sycl {
namespace detail {

/// Applies a builtin that gives a `Second` through its last parameter, and stores those at `destination`.
template <class T, class Second, class Builtin, class Pointer, class... Operands>
Shaped<T, Operands...> with_second_result(const Builtin& builtin, const Pointer& destination,
                                          const Operands&... operands) {
  Shaped<T, Operands...> firsts{};
  Shaped<Second, Operands...> seconds{};
  const auto apply = [&](T& first, Second& second, const auto&... each) {
    decltype(to_builtin<Second>(0)) result;
    first = builtin(to_builtin<T>(each)..., &result);
    second = result;
  };
  if constexpr (ShapeOf<Operands...>::is_vector)
    for_each_index<ShapeOf<Operands...>::count>(
        [&](std::size_t index) { apply(firsts[index], seconds[index], lane(operands, index)...); });
  else
    apply(firsts, seconds, operands...);
  *destination = seconds;
  return firsts;
}

}  // namespace detail

#define __GRIDSAN_WITH_POINTER(name, Second)                                                                 \
  template <class X, class Pointer, class T = detail::Floating<X>>                                           \
  detail::Shaped<T, X> name(const X& x, Pointer destination) {                                               \
    return detail::with_second_result<T, Second>([](auto... each) { return ::__gridsan_cl::name(each...); }, \
                                                 destination, x);                                            \
  }
__GRIDSAN_WITH_POINTER(fract, T)
__GRIDSAN_WITH_POINTER(modf, T)
__GRIDSAN_WITH_POINTER(sincos, T)
__GRIDSAN_WITH_POINTER(frexp, int)
__GRIDSAN_WITH_POINTER(lgamma_r, int)
#undef __GRIDSAN_WITH_POINTER

template <class X, class Y, class Pointer, class T = detail::Floating<X, Y>>
detail::Shaped<T, X, Y> remquo(const X& x, const Y& y, Pointer quotient) {
  return detail::with_second_result<T, int>([](auto... each) { return ::__gridsan_cl::remquo(each...); },
                                            quotient, x, y);
}

#define __GRIDSAN_WITH_INTEGER(name)                                                                       \
  template <class X, class N, class T = detail::Floating<X>>                                               \
  detail::Shaped<T, X> name(const X& x, const N& n) {                                                      \
    return detail::lanewise<T>(                                                                            \
        [](T each, int power) { return ::__gridsan_cl::name(detail::to_builtin<T>(each), power); }, x, n); \
  }
__GRIDSAN_WITH_INTEGER(ldexp)
__GRIDSAN_WITH_INTEGER(pown)
__GRIDSAN_WITH_INTEGER(rootn)
#undef __GRIDSAN_WITH_INTEGER

template <class X, class T = detail::Floating<X>>
detail::Shaped<int, X> ilogb(const X& x) {
  return detail::lanewise<int>([](T each) { return ::__gridsan_cl::ilogb(detail::to_builtin<T>(each)); }, x);
}

template <class Code, class Bits = detail::Integer<Code>,
          class T = std::conditional_t<sizeof(Bits) == 2, half,
                                       std::conditional_t<sizeof(Bits) == 4, float, double>>>
detail::Shaped<T, Code> nan(const Code& code) {
  return detail::lanewise<T>([](detail::Unsigned<sizeof(T)> each) { return ::__gridsan_cl::nan(each); },
                             code);
}

/// A device may be less precise in these. They give what the precise functions do.
namespace native {

using sycl::cos, sycl::exp, sycl::exp10, sycl::exp2, sycl::log, sycl::log10, sycl::log2, sycl::powr,
    sycl::rsqrt, sycl::sin, sycl::sqrt, sycl::tan;

template <class X, class Y, class T = detail::Floating<X, Y>>
detail::Shaped<T, X, Y> divide(const X& x, const Y& y) {
  return detail::lanewise<T>([](T dividend, T divisor) { return dividend / divisor; }, x, y);
}

template <class X, class T = detail::Floating<X>>
detail::Shaped<T, X> recip(const X& x) {
  return native::divide(T(1), x);
}

}  // namespace native

namespace half_precision = native;

}  // namespace sycl
