// What lets one definition of an operation serve scalars, vec, swizzles and marray.
#pragma once

#include <utility>

#include "intrinsics.hpp"

namespace sycl {

template <class T, int N>
class vec;

template <class T, std::size_t N>
class marray;

namespace detail {

template <class T, int... Indices>
class Swizzle;

/// `With<U>` is the type of the same shape whose elements are `U`, and `Truth` is what a comparison gives for
/// each of them.
template <class T>
struct Lanes {
  static constexpr bool is_vector = false;
  static constexpr std::size_t count = 1;
  using Element = T;
  using Truth = bool;
  template <class U>
  using With = U;
};

template <class T, int N>
struct Lanes<vec<T, N>> {
  static constexpr bool is_vector = true;
  static constexpr std::size_t count = N;
  using Element = T;
  using Truth = Signed<sizeof(T)>;
  template <class U>
  using With = vec<U, N>;
};

template <class T, int... Indices>
struct Lanes<Swizzle<T, Indices...>> : Lanes<vec<T, sizeof...(Indices)>> {};

template <class T, std::size_t N>
struct Lanes<marray<T, N>> {
  static constexpr bool is_vector = true;
  static constexpr std::size_t count = N;
  using Element = T;
  using Truth = bool;
  template <class U>
  using With = marray<U, N>;
};

template <class T>
using Element = typename Lanes<T>::Element;

/// The first of the operands that is a vector, or else the last.
template <class First, class... Rest>
struct Widest {
  using Type = First;
};

template <class First, class Second, class... Rest>
struct Widest<First, Second, Rest...>
    : std::conditional_t<Lanes<First>::is_vector, Widest<First>, Widest<Second, Rest...>> {};

template <class... Operands>
using ShapeOf = Lanes<typename Widest<Operands...>::Type>;

template <class T, class... Operands>
using Shaped = typename ShapeOf<Operands...>::template With<T>;

/// A scalar stands for itself in every lane.
template <class T>
constexpr decltype(auto) lane(const T& operand, std::size_t index) {
  if constexpr (Lanes<T>::is_vector)
    return operand[index];
  else
    return operand;
}

template <class Visit, std::size_t... Indices>
constexpr void for_each_index(const Visit& visit, std::index_sequence<Indices...>) {
  (visit(Indices), ...);
}

/// Unrolled, where that is short: a local that a loop indexes stays in memory, and each access is checked.
template <std::size_t Count, class Visit>
constexpr void for_each_index(const Visit& visit) {
  if constexpr (Count <= 16)
    for_each_index(visit, std::make_index_sequence<Count>());
  else
    for (std::size_t index = 0; index < Count; ++index) visit(index);
}

/// Applies `function` to each lane of the operands, and makes a `T` of each result.
template <class T, class Function, class... Operands>
constexpr Shaped<T, Operands...> lanewise(const Function& function, const Operands&... operands) {
  using Shape = ShapeOf<Operands...>;
  if constexpr (Shape::is_vector) {
    static_assert(((!Lanes<Operands>::is_vector || Lanes<Operands>::count == Shape::count) && ...),
                  "the operands differ in their number of elements");
    Shaped<T, Operands...> result{};
    for_each_index<Shape::count>(
        [&](std::size_t index) { result[index] = static_cast<T>(function(lane(operands, index)...)); });
    return result;
  } else {
    return static_cast<T>(function(operands...));
  }
}

/// Applies a test to each lane. True is all ones in a vec, and `true` elsewhere.
template <class Test, class... Operands>
constexpr auto test_lanes(const Test& test, const Operands&... operands) {
  return lanewise<typename ShapeOf<Operands...>::Truth>(
      [&](const auto&... each) { return -static_cast<int>(static_cast<bool>(test(each...))); }, operands...);
}

template <class T, class Part>
inline constexpr bool is_scalar_for = !Lanes<Part>::is_vector && std::is_convertible_v<const Part&, T>;

/// Whether `N` elements of `T` can be put together from these. One scalar alone is another constructor's.
template <class T, std::size_t N, class... Parts>
inline constexpr bool can_join = (Lanes<Parts>::count + ... + 0) == N &&
                                 (((sizeof...(Parts) > 1 && is_scalar_for<T, Parts>) ||
                                   (Lanes<Parts>::is_vector && std::is_same_v<Element<Parts>, T>)) &&
                                  ...);

template <std::size_t First = 0, class T, class Part, class... Rest>
constexpr void join(T* lanes, const Part& part, const Rest&... rest) {
  for_each_index<Lanes<Part>::count>(
      [&](std::size_t index) { lanes[First + index] = static_cast<T>(lane(part, index)); });
  if constexpr (sizeof...(Rest) != 0) join<First + Lanes<Part>::count>(lanes, rest...);
}

}  // namespace detail
}  // namespace sycl
