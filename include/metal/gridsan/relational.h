// The relational functions. None of them branches, so an undefined lane spoils no other.
#pragma once

#include "math.h"

namespace metal {

#define TEST(name, arity, ...) __GRIDSAN_REAL_FUNCTION(__gridsan::Truth, name, arity, __VA_ARGS__)
TEST(isnan, 1, x != x)
TEST(isinf, 1, fabs(x) == V(INFINITY))
TEST(isfinite, 1, fabs(x) < V(INFINITY))
TEST(isnormal, 1, isfinite(x) & (fabs(x) >= numeric_limits<make_scalar_t<V>>::min()))
TEST(signbit, 1, copysign(V(1), x) < V(0))
TEST(isunordered, 2, isnan(x) | isnan(y))
TEST(isordered, 2, !isunordered(x, y))
#undef TEST

constexpr bool all(bool x) { return x; }
constexpr bool any(bool x) { return x; }

template <int N, bool Packed>
constexpr bool all(__metal::Vector<bool, N, Packed> x) {
  return __gridsan::EachOf<N>::bitwise_and(x.__lanes) & 1;
}

template <int N, bool Packed>
constexpr bool any(__metal::Vector<bool, N, Packed> x) {
  return __gridsan::EachOf<N>::bitwise_or(x.__lanes) & 1;
}

template <class A, class B, class V = __gridsan::Common<A, B>>
constexpr V select(A otherwise, B chosen, bool condition) {
  const auto first = __gridsan::native(V(otherwise));
  const auto second = __gridsan::native(V(chosen));
  return condition ? +second : +first;
}

template <class A, class B, int N, class T = make_scalar_t<__gridsan::Common<A, B>>>
constexpr vec<T, N> select(A otherwise, B chosen, vec<bool, N> condition) {
  const auto mask = __builtin_convertvector(condition.__lanes, __gridsan::Raw<bool, N>);
  return mask ? vec<T, N>(chosen).__lanes : vec<T, N>(otherwise).__lanes;
}

}  // namespace metal
