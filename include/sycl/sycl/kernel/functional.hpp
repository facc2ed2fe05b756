// Function objects, and their identities.
#pragma once

#include <functional>
#include <limits>

#include "lanes.hpp"

namespace sycl {

#define __GRIDSAN_FUNCTION_OBJECT(name, expression)                             \
  template <class T = void>                                                     \
  struct name {                                                                 \
    constexpr T operator()(const T& x, const T& y) const { return expression; } \
  };                                                                            \
  template <>                                                                   \
  struct name<void> {                                                           \
    using is_transparent = void;                                                \
    template <class T, class U>                                                 \
    constexpr auto operator()(const T& x, const U& y) const {                   \
      return expression;                                                        \
    }                                                                           \
  };

namespace detail {

template <bool Greater, class T, class U>
constexpr auto extreme(const T& x, const U& y) {
  if constexpr (Lanes<T>::is_vector)
    return lanewise<Element<T>>([](auto a, auto b) { return extreme<Greater>(a, b); }, x, y);
  else
    return (Greater ? x < y : y < x) ? y : x;
}

}  // namespace detail

__GRIDSAN_FUNCTION_OBJECT(plus, x + y)
__GRIDSAN_FUNCTION_OBJECT(multiplies, x* y)
__GRIDSAN_FUNCTION_OBJECT(bit_and, x& y)
__GRIDSAN_FUNCTION_OBJECT(bit_or, x | y)
__GRIDSAN_FUNCTION_OBJECT(bit_xor, x ^ y)
__GRIDSAN_FUNCTION_OBJECT(logical_and, x&& y)
__GRIDSAN_FUNCTION_OBJECT(logical_or, x || y)
__GRIDSAN_FUNCTION_OBJECT(minimum, detail::extreme<false>(x, y))
__GRIDSAN_FUNCTION_OBJECT(maximum, detail::extreme<true>(x, y))
#undef __GRIDSAN_FUNCTION_OBJECT

namespace detail {

template <template <class> class Kind, class Operation, class T>
inline constexpr bool is_of_kind =
    std::is_same_v<Operation, Kind<void>> || std::is_same_v<Operation, Kind<T>>;

inline constexpr int no_operator = -1;

/// The GridsanOperator that does to each lane of a `T` what `Operation` does, if there is one.
template <class Operation, class T>
constexpr int find_operator() {
#define __GRIDSAN_IS(name) (is_of_kind<name, Operation, T> || is_of_kind<std::name, Operation, T>)
  constexpr bool is_bool = std::is_same_v<Element<T>, bool>;
  if (!is_number<Element<T>>) return no_operator;
  if (__GRIDSAN_IS(plus)) return is_bool ? gridsan_op_or : gridsan_op_add;
  if (__GRIDSAN_IS(multiplies)) return gridsan_op_mul;
  if (is_of_kind<minimum, Operation, T>) return gridsan_op_min;
  if (is_of_kind<maximum, Operation, T>) return gridsan_op_max;
  if (!std::is_integral_v<Element<T>>) return no_operator;
  if (__GRIDSAN_IS(bit_and) || (is_bool && __GRIDSAN_IS(logical_and))) return gridsan_op_and;
  if (__GRIDSAN_IS(bit_or) || (is_bool && __GRIDSAN_IS(logical_or))) return gridsan_op_or;
  return __GRIDSAN_IS(bit_xor) ? gridsan_op_xor : no_operator;
#undef __GRIDSAN_IS
}

template <class Operation, class T>
inline constexpr int operator_code = find_operator<std::remove_cv_t<Operation>, std::remove_cv_t<T>>();

/// Whether the engine can do `Operation` itself, in a collective or an atomic.
template <class Operation, class T>
inline constexpr bool is_native = is_number<T> && operator_code<Operation, T> != no_operator;

template <int Op, class T>
constexpr T identity_of() {
  using Limits = std::numeric_limits<T>;
  if constexpr (Op == gridsan_op_min) return Limits::has_infinity ? Limits::infinity() : Limits::max();
  if constexpr (Op == gridsan_op_max) return Limits::has_infinity ? T(-Limits::infinity()) : Limits::lowest();
  return T(Op == gridsan_op_mul ? 1 : Op == gridsan_op_and ? -1 : 0);
}

template <class T, int Op>
struct KnownIdentity {
  static constexpr T value = T(identity_of<Op, Element<T>>());
};

template <class T>
struct KnownIdentity<T, no_operator> {};

}  // namespace detail

template <class Operation, class T>
struct known_identity : detail::KnownIdentity<std::remove_cv_t<T>, detail::operator_code<Operation, T>> {};

template <class Operation, class T>
inline constexpr T known_identity_v = known_identity<Operation, T>::value;

template <class Operation, class T>
struct has_known_identity : std::bool_constant<detail::operator_code<Operation, T> != detail::no_operator> {};

template <class Operation, class T>
inline constexpr bool has_known_identity_v = has_known_identity<Operation, T>::value;

}  // namespace sycl
