// How a function of SYCL reaches the builtins that all languages share: one lane at a time, by a declaration
// in the namespace `__gridsan_cl`, which the front end defines for kernels and for the host alike.
#pragma once

#include "half.hpp"
#include "lanes.hpp"
#include "range.hpp"

// Each of these calls F with `name` and each type of a set.
#define __GRIDSAN_FOR_FLOATS(F, name) F(name, _Float16) F(name, float) F(name, double)
#define __GRIDSAN_FOR_SIGNS(F, name, T) F(name, signed T) F(name, unsigned T)
// clang-format off
#define __GRIDSAN_FOR_INTEGERS(F, name)                                  \
  __GRIDSAN_FOR_SIGNS(F, name, char) __GRIDSAN_FOR_SIGNS(F, name, short) \
  __GRIDSAN_FOR_SIGNS(F, name, int) __GRIDSAN_FOR_SIGNS(F, name, long)
// clang-format on

#define __GRIDSAN_DECLARE_1(name, T) T name(T) noexcept;
#define __GRIDSAN_DECLARE_2(name, T) T name(T, T) noexcept;
#define __GRIDSAN_DECLARE_3(name, T) T name(T, T, T) noexcept;

/// Declares the builtin `name` with `arity` operands, for each of a set of types.
#define __GRIDSAN_DECLARE(TYPES, arity, name)            \
  namespace __gridsan_cl {                               \
  __GRIDSAN_FOR_##TYPES(__GRIDSAN_DECLARE_##arity, name) \
  }

/// Defines `name`, whose operands and result are all of the element type that `Pick` finds. It is variadic so
/// that under `using namespace` it loses to a function of the C library, of `std` or of the program.
#define __GRIDSAN_LANEWISE(Pick, arity, name, builtin)                                               \
  template <class... Operands, class T = detail::Pick<Operands...>,                                  \
            std::enable_if_t<sizeof...(Operands) == arity, int> = 0>                                 \
  detail::Shaped<T, Operands...> name(const Operands&... operands) {                                 \
    return detail::lanewise<T>(                                                                      \
        [](const auto&... each) { return ::__gridsan_cl::builtin(detail::to_builtin<T>(each)...); }, \
        operands...);                                                                                \
  }

#define __GRIDSAN_BUILTIN(TYPES, Pick, arity, name) \
  __GRIDSAN_DECLARE(TYPES, arity, name)             \
  namespace sycl {                                  \
  __GRIDSAN_LANEWISE(Pick, arity, name, name)       \
  }

namespace sycl::detail {

/// The value as a `T`, in the type that the builtins have for that.
template <class T, class Value>
auto to_builtin(const Value& value) {
  if constexpr (std::is_same_v<T, half>)
    return __builtin_bit_cast(_Float16, half(value));
  else if constexpr (std::is_floating_point_v<T>)
    return static_cast<T>(value);
  else if constexpr (std::is_signed_v<T>)
    return static_cast<Signed<sizeof(T)>>(value);
  else
    return static_cast<Unsigned<sizeof(T)>>(value);
}

/// The number that an operand is made of, or else converts to. It has no `Type` if there is none.
template <class T, class = void>
struct Numeric {};

template <class T>
struct Numeric<T, std::enable_if_t<is_number<Element<T>>>> {
  using Type = Element<T>;
};

template <class T>
struct Numeric<
    T, std::enable_if_t<!is_number<Element<T>> && std::is_arithmetic_v<decltype(+std::declval<T>())>>> {
  using Type = decltype(+std::declval<T>());
};

template <>
struct Numeric<id<1>> : Numeric<std::size_t> {};

template <class First, class... Rest>
auto common_number() {
  if constexpr ((std::is_same_v<First, Rest> && ...))
    return First();
  else
    return (First() + ... + Rest());
}

/// The element of the operands that are vectors. Of scalars, what arithmetic on them gives, but that a type
/// which they all have is not promoted.
template <class... Operands>
using Number = std::conditional_t<ShapeOf<Operands...>::is_vector, typename ShapeOf<Operands...>::Element,
                                  decltype(common_number<typename Numeric<Operands>::Type...>())>;

template <class... Operands>
using Integer = std::enable_if_t<std::is_integral_v<Number<Operands...>>, Number<Operands...>>;

/// Scalar integers count as doubles, as they do in <cmath>.
template <class... Operands>
using Floating =
    std::enable_if_t<is_floating<Number<Operands...>> || !ShapeOf<Operands...>::is_vector,
                     std::conditional_t<is_floating<Number<Operands...>>, Number<Operands...>, double>>;

/// A half is compared and measured as a float.
template <class T>
using Wide = std::conditional_t<std::is_same_v<T, double>, double, float>;

}  // namespace sycl::detail
