// The operators of vec, of its swizzles and of marray.
#pragma once

#include "lanes.hpp"

namespace sycl {
namespace detail {

template <class Vector, class Operand>
inline constexpr bool goes_with =
    is_scalar_for<Element<Vector>, Operand> || std::is_same_v<Shaped<Element<Operand>, Operand>, Vector>;

/// The vector that an operator gives, if one operand is that and the other is too, or is a scalar.
template <class Left, class Right, class = std::enable_if_t<ShapeOf<Left, Right>::is_vector>,
          class Vector = Shaped<typename ShapeOf<Left, Right>::Element, Left, Right>>
using Combined = std::enable_if_t<goes_with<Vector, Left> && goes_with<Vector, Right>, Vector>;

template <class Vector>
inline constexpr bool has_native_form = false;

template <class T, int N>
inline constexpr bool has_native_form<vec<T, N>> =
    N > 1 && std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// A vec as the compiler's own vector, which is read and written in one access, less the padding of three.
template <class T, int N>
struct Native {
  using Type [[gnu::may_alias]] = T __attribute__((ext_vector_type(N), aligned(alignof(vec<T, N>))));
};

template <class T, int N>
typename Native<T, N>::Type& native(const vec<T, N>& vector) {
  return *(typename Native<T, N>::Type*)&vector;
}

template <class Vector, class Operand>
decltype(auto) as_vector(const Operand& operand) {
  if constexpr (std::is_same_v<Operand, Vector>)
    return operand;
  else if constexpr (Lanes<Operand>::is_vector)
    return Vector(operand);
  else
    return Vector(static_cast<Element<Vector>>(operand));
}

}  // namespace detail

// `Right` has a default for the sake of a braced list, as in `v += {1, 2}`.
#define __GRIDSAN_ARITHMETIC(op, IS_NATIVE)                                            \
  template <class Left, class Right, class Vector = detail::Combined<Left, Right>>     \
  Vector operator op(const Left& left, const Right& right) {                           \
    using T = detail::Element<Vector>;                                                 \
    if constexpr (IS_NATIVE && detail::has_native_form<Vector>) {                      \
      Vector result{};                                                                 \
      detail::native(result) = detail::native(detail::as_vector<Vector>(left))         \
          op detail::native(detail::as_vector<Vector>(right));                         \
      return result;                                                                   \
    } else {                                                                           \
      return detail::lanewise<T>([](T x, T y) { return x op y; }, left, right);        \
    }                                                                                  \
  }                                                                                    \
  template <class Left, class Plain = std::remove_cv_t<std::remove_reference_t<Left>>, \
            class Right = detail::Shaped<detail::Element<Plain>, Plain>,               \
            std::enable_if_t<detail::Lanes<Plain>::is_vector, int> = 0,                \
            class = detail::Combined<Plain, Right>>                                    \
  Left&& operator op## = (Left && left, const Right& right) {                          \
    left = left op right;                                                              \
    return static_cast<Left&&>(left);                                                  \
  }
__GRIDSAN_ARITHMETIC(+, true)
__GRIDSAN_ARITHMETIC(-, true)
__GRIDSAN_ARITHMETIC(*, true)
__GRIDSAN_ARITHMETIC(/, true)
__GRIDSAN_ARITHMETIC(%, true)
__GRIDSAN_ARITHMETIC(&, true)
__GRIDSAN_ARITHMETIC(|, true)
__GRIDSAN_ARITHMETIC(^, true)
// A narrow lane is promoted before it is shifted.
__GRIDSAN_ARITHMETIC(<<, sizeof(T) >= sizeof(int))
__GRIDSAN_ARITHMETIC(>>, sizeof(T) >= sizeof(int))
#undef __GRIDSAN_ARITHMETIC

#define __GRIDSAN_TEST(op, expression)                                             \
  template <class Left, class Right, class Vector = detail::Combined<Left, Right>> \
  auto operator op(const Left& left, const Right& right) {                         \
    using T = detail::Element<Vector>;                                             \
    return detail::test_lanes([](T x, T y) { return expression; }, left, right);   \
  }
__GRIDSAN_TEST(==, x == y)
__GRIDSAN_TEST(!=, x != y)
__GRIDSAN_TEST(<, x < y)
__GRIDSAN_TEST(>, x > y)
__GRIDSAN_TEST(<=, x <= y)
__GRIDSAN_TEST(>=, x >= y)
// No branch is taken on a lane, which may be one that is never used.
__GRIDSAN_TEST(&&, bool(x) & bool(y))
__GRIDSAN_TEST(||, bool(x) | bool(y))
#undef __GRIDSAN_TEST

#define __GRIDSAN_UNARY(op)                                        \
  template <class X, class Vector = detail::Combined<X, X>>        \
  Vector operator op(const X& x) {                                 \
    using T = detail::Element<Vector>;                             \
    return detail::lanewise<T>([](T each) { return op each; }, x); \
  }
__GRIDSAN_UNARY(+)
__GRIDSAN_UNARY(-)
__GRIDSAN_UNARY(~)
#undef __GRIDSAN_UNARY

template <class X, class = detail::Combined<X, X>>
auto operator!(const X& x) {
  return detail::test_lanes([](auto each) { return !each; }, x);
}

#define __GRIDSAN_STEP(op, by)                                                          \
  template <class X, class = detail::Combined<std::decay_t<X>, std::decay_t<X>>>        \
  X&& operator op(X&& x) {                                                              \
    return static_cast<X&&>(x) by 1;                                                    \
  }                                                                                     \
  template <class X, class Vector = detail::Combined<std::decay_t<X>, std::decay_t<X>>> \
  Vector operator op(X&& x, int) {                                                      \
    const Vector before = x;                                                            \
    x by 1;                                                                             \
    return before;                                                                      \
  }
__GRIDSAN_STEP(++, +=)
__GRIDSAN_STEP(--, -=)
#undef __GRIDSAN_STEP

}  // namespace sycl
