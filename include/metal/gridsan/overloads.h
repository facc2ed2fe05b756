// How a function of the library comes to take every scalar and vector type that it should.
//
// Each has a plain overload for each scalar type, which a program's own template of that name must lose to,
// and one template for vectors. A last template brings mixed arguments, as in `max(v, 0)`, to one type.
#pragma once

#include "vector.h"

namespace __gridsan {

template <class... Arguments>
struct CommonOf {};
template <class A>
struct CommonOf<A> : metal::enable_if<__is_arithmetic(Element<A>) || __is_enum(A),
                                      Like<A, metal::conditional_t<__is_enum(A), int, Element<A>>>> {};

template <class A, class B, class = void>
struct Merged {};
template <class A, class B>
struct Merged<A, B, metal::enable_if_t<__is_same(A, B)>> : metal::enable_if<true, A> {};
template <class A, class B>
struct Merged<A, B, metal::enable_if_t<!__is_same(A, B), decltype(void(A() + B()))>>
    : metal::enable_if<true, decltype(A() + B())> {};

template <class Void, class... Arguments>
struct CommonOfSeveral {};
template <class A, class... Rest>
struct CommonOfSeveral<decltype(void(typename CommonOf<A>::type()), void(typename CommonOf<Rest...>::type())),
                       A, Rest...> : Merged<typename CommonOf<A>::type, typename CommonOf<Rest...>::type> {};
template <class A, class B, class... Rest>
struct CommonOf<A, B, Rest...> : CommonOfSeveral<void, A, B, Rest...> {};

/// The scalar or unpacked vector that an operator would bring the arguments to, if all are numbers.
template <class... Arguments>
using Common = typename CommonOf<Arguments...>::type;

template <class T>
constexpr bool is_real = __is_same(T, float) || __is_same(T, half);
template <class T>
constexpr bool is_integer = __is_integral(T) && !__is_same(T, bool);
template <class T>
constexpr bool is_number = is_real<T> || is_integer<T>;

// For each family of functions, the type that it computes in, given the common type of the arguments.
template <class V>
using AsReal = metal::enable_if_t<__is_floating_point(Element<V>) || !Shape<V>::is_vector,
                                  metal::conditional_t<is_real<Element<V>>, V, Like<V, float>>>;
template <class V>
using AsInteger = metal::enable_if_t<__is_integral(Element<V>),
                                     metal::conditional_t<is_integer<Element<V>>, V, Like<V, int>>>;
template <class V>
using AsNumber = metal::conditional_t<is_number<Element<V>>, V,
                                      Like<V, metal::conditional_t<__is_integral(Element<V>), int, float>>>;
template <class V>
using AsRealVector = metal::enable_if_t<Shape<V>::is_vector, AsReal<V>>;

// The types of results.
template <class V>
using Same = V;
template <class V>
using Truth = Like<V, bool>;
template <class V>
using Int = Like<V, int>;

/// The type of element that OpenCL C's builtins work on in place of T.
template <class T>
using BuiltinElement =
    metal::conditional_t<__is_floating_point(T), float, metal::conditional_t<__is_same(T, int8_t), char, T>>;
template <class V>
using BuiltinOperand = decltype(native(Like<V, BuiltinElement<Element<V>>>()));

}  // namespace __gridsan

/// Defines `__msl_call_NAME<Result>(...)`, which calls a builtin of device/metal. It must stand at global
/// scope, so that the declaration in it is mangled as OpenCL C's are.
#define __GRIDSAN_DECLARE_BUILTIN(name)                                                               \
  template <class Result, class... V>                                                                 \
  Result __msl_call_##name(V... x) {                                                                  \
    using namespace __gridsan;                                                                        \
    BuiltinOperand<Result> __msl_##name(BuiltinOperand<V>...);                                        \
    return convert<Element<Result>>(__msl_##name(convert<BuiltinElement<Element<V>>>(native(x))...)); \
  }

#define __GRIDSAN_PARAMETERS_1(...) __VA_ARGS__ x
#define __GRIDSAN_PARAMETERS_2(...) __VA_ARGS__ x, __VA_ARGS__ y
#define __GRIDSAN_PARAMETERS_3(...) __VA_ARGS__ x, __VA_ARGS__ y, __VA_ARGS__ z
#define __GRIDSAN_ARGUMENTS_1(F) F(x)
#define __GRIDSAN_ARGUMENTS_2(F) F(x), F(y)
#define __GRIDSAN_ARGUMENTS_3(F) F(x), F(y), F(z)

// In each of these the last argument gives the result from x, y and z, whose type is V.
#define __GRIDSAN_SCALAR_OVERLOAD(T, Result, name, arity, ...) \
  constexpr Result<T> name(__GRIDSAN_PARAMETERS_##arity(T)) {  \
    using V [[maybe_unused]] = T;                              \
    return Result<T>(__VA_ARGS__);                             \
  }
#define __GRIDSAN_VECTOR_OVERLOAD(is_member, Result, name, arity, ...)        \
  template <class T, int N, __gridsan::If<__gridsan::is_member<T>> = 0>       \
  constexpr Result<vec<T, N>> name(__GRIDSAN_PARAMETERS_##arity(vec<T, N>)) { \
    using V = vec<T, N>;                                                      \
    return Result<V>(__VA_ARGS__);                                            \
  }
#define __GRIDSAN_MIXED_OVERLOAD(As, Result, name, arity)                                                   \
  template <class... A, __gridsan::If<sizeof...(A) == arity> = 0,                                           \
            class V = __gridsan::As<__gridsan::Common<A...>>, __gridsan::If<!(__is_same(A, V) && ...)> = 0> \
  constexpr Result<V> name(A... arguments) {                                                                \
    return metal::name(V(arguments)...);                                                                    \
  }

#define __GRIDSAN_REAL_OVERLOADS(...)           \
  __GRIDSAN_SCALAR_OVERLOAD(half, __VA_ARGS__)  \
  __GRIDSAN_SCALAR_OVERLOAD(float, __VA_ARGS__) \
  __GRIDSAN_VECTOR_OVERLOAD(is_real, __VA_ARGS__)
#define __GRIDSAN_INTEGER_OVERLOADS(...)         \
  __GRIDSAN_SCALAR_OVERLOAD(char, __VA_ARGS__)   \
  __GRIDSAN_SCALAR_OVERLOAD(int8_t, __VA_ARGS__) \
  __GRIDSAN_SCALAR_OVERLOAD(uchar, __VA_ARGS__)  \
  __GRIDSAN_SCALAR_OVERLOAD(short, __VA_ARGS__)  \
  __GRIDSAN_SCALAR_OVERLOAD(ushort, __VA_ARGS__) \
  __GRIDSAN_SCALAR_OVERLOAD(int, __VA_ARGS__)    \
  __GRIDSAN_SCALAR_OVERLOAD(uint, __VA_ARGS__)   \
  __GRIDSAN_SCALAR_OVERLOAD(long, __VA_ARGS__)   \
  __GRIDSAN_SCALAR_OVERLOAD(ulong, __VA_ARGS__)  \
  __GRIDSAN_VECTOR_OVERLOAD(is_integer, __VA_ARGS__)

#define __GRIDSAN_REAL_FUNCTION(Result, name, arity, ...)    \
  __GRIDSAN_REAL_OVERLOADS(Result, name, arity, __VA_ARGS__) \
  __GRIDSAN_MIXED_OVERLOAD(AsReal, Result, name, arity)
#define __GRIDSAN_INTEGER_FUNCTION(Result, name, arity, ...)    \
  __GRIDSAN_INTEGER_OVERLOADS(Result, name, arity, __VA_ARGS__) \
  __GRIDSAN_MIXED_OVERLOAD(AsInteger, Result, name, arity)

/// The result of one of the compiler's builtins on the arguments, and of one of device/metal.
#define __GRIDSAN_ELEMENTWISE(name, arity) \
  __builtin_elementwise_##name(__GRIDSAN_ARGUMENTS_##arity(__gridsan::native))
#define __GRIDSAN_BUILTIN(name, arity) __msl_call_##name<V>(__GRIDSAN_ARGUMENTS_##arity())
