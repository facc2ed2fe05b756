// The relational functions.
#pragma once

#include <limits>

#include "builtins.hpp"

namespace sycl {
namespace detail {

template <class T>
Unsigned<sizeof(T)> bits_of(T value) {
  return __builtin_bit_cast(Unsigned<sizeof(T)>, value);
}

/// What counts as true: `true` itself, and else the top bit.
template <class T>
bool is_set(T value) {
  if constexpr (std::is_same_v<T, bool>)
    return value;
  else
    return bits_of(value) >> (8 * sizeof(T) - 1) != 0;
}

}  // namespace detail

#define __GRIDSAN_TEST(name, parameters, expression)                              \
  template <class... Operands, class T = detail::Floating<Operands...>>           \
  auto name(const Operands&... operands) {                                        \
    using Wide = detail::Wide<T>;                                                 \
    return detail::test_lanes([] parameters { return expression; }, operands...); \
  }
__GRIDSAN_TEST(isequal, (Wide x, Wide y), x == y)
__GRIDSAN_TEST(isnotequal, (Wide x, Wide y), x != y)
__GRIDSAN_TEST(isgreater, (Wide x, Wide y), x > y)
__GRIDSAN_TEST(isgreaterequal, (Wide x, Wide y), x >= y)
__GRIDSAN_TEST(isless, (Wide x, Wide y), x < y)
__GRIDSAN_TEST(islessequal, (Wide x, Wide y), x <= y)
__GRIDSAN_TEST(islessgreater, (Wide x, Wide y), __builtin_islessgreater(x, y))
__GRIDSAN_TEST(isordered, (Wide x, Wide y), !__builtin_isunordered(x, y))
__GRIDSAN_TEST(isunordered, (Wide x, Wide y), __builtin_isunordered(x, y))
__GRIDSAN_TEST(isfinite, (Wide x), __builtin_isfinite(x))
__GRIDSAN_TEST(isinf, (Wide x), __builtin_isinf(x))
__GRIDSAN_TEST(isnan, (Wide x), __builtin_isnan(x))
__GRIDSAN_TEST(isnormal, (Wide x),
               __builtin_isfinite(x) & (__builtin_elementwise_abs(x) >= std::numeric_limits<T>::min()))
__GRIDSAN_TEST(signbit, (Wide x), detail::is_set(x))
#undef __GRIDSAN_TEST

// With `|` and `&`, one defined lane can settle the answer, as it does on a device.

template <class X, class = detail::Integer<X>>
bool any(const X& x) {
  bool holds = false;
  detail::for_each_index<detail::Lanes<X>::count>(
      [&](std::size_t index) { holds |= detail::is_set(detail::lane(x, index)); });
  return holds;
}

template <class X, class = detail::Integer<X>>
bool all(const X& x) {
  bool holds = true;
  detail::for_each_index<detail::Lanes<X>::count>(
      [&](std::size_t index) { holds &= detail::is_set(detail::lane(x, index)); });
  return holds;
}

template <class A, class B, class C, class T = detail::Number<A, B, C>>
detail::Shaped<T, A, B, C> bitselect(const A& a, const B& b, const C& c) {
  return detail::lanewise<T>(
      [](T clear, T set, T mask) {
        using detail::bits_of;
        return detail::from_bits<T>((bits_of(clear) & ~bits_of(mask)) | (bits_of(set) & bits_of(mask)));
      },
      a, b, c);
}

/// A scalar condition is true unless it is 0.
template <class A, class B, class C, class T = detail::Number<A, B>, class = detail::Integer<C>>
detail::Shaped<T, A, B, C> select(const A& a, const B& b, const C& c) {
  return detail::lanewise<T>(
      [](T clear, T set, auto condition) {
        return (detail::Lanes<C>::is_vector ? detail::is_set(condition) : condition != 0) ? set : clear;
      },
      a, b, c);
}

}  // namespace sycl
