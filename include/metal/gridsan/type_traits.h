// Type traits. Metal's vectors are built in, so the traits of numbers look through them to their elements.
#pragma once

#include "scalars.h"

/// Home of the types that have operators. Nothing else may live here, so that a vector brings no function in
/// by its namespace, and `using namespace metal` no operator.
namespace __metal {

/// The width is an array's bound, as a template's parameter of any integer type can be deduced from that.
template <class Elements, bool Packed>
struct VectorOf;
template <class T, int N, bool Packed>
using Vector = VectorOf<T[N], Packed>;

}  // namespace __metal

/// Calls F with each way that an object can be qualified. Thread memory has no qualifier.
#define __GRIDSAN_FOR_QUALIFIERS(F) \
  F() F(const) F(device) F(const device) F(threadgroup) F(const threadgroup) F(constant)

namespace metal {

template <class T, int N>
using vec = __metal::Vector<T, N, false>;
template <class T, int N>
using packed_vec = __metal::Vector<T, N, true>;

template <class T, T Value>
struct integral_constant {
  using value_type = T;
  using type = integral_constant;
  static constexpr T value = Value;
  constexpr operator T() const { return Value; }
  constexpr T operator()() const { return Value; }
};
template <bool Value>
using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <bool Condition, class T = void>
struct enable_if {};
template <class T>
struct enable_if<true, T> {
  using type = T;
};
template <bool Condition, class T = void>
using enable_if_t = typename enable_if<Condition, T>::type;

template <bool Condition, class Then, class Else>
struct conditional : enable_if<true, Else> {};
template <class Then, class Else>
struct conditional<true, Then, Else> : enable_if<true, Then> {};
template <bool Condition, class Then, class Else>
using conditional_t = typename conditional<Condition, Then, Else>::type;

template <class T>
__add_rvalue_reference(T) declval();

template <class T>
struct remove_addrspace : enable_if<true, T> {};
template <class T>
struct remove_addrspace<device T> : enable_if<true, T> {};
template <class T>
struct remove_addrspace<threadgroup T> : enable_if<true, T> {};
template <class T>
struct remove_addrspace<constant T> : enable_if<true, T> {};
template <class T>
using remove_addrspace_t = typename remove_addrspace<T>::type;

}  // namespace metal

namespace __gridsan {

/// The type of a template parameter that only says when an overload applies.
template <bool Condition>
using If = metal::enable_if_t<Condition, int>;

/// T, in a place where it is not deduced.
template <class T>
using Given = metal::enable_if_t<true, T>;

template <class T>
using Plain = __remove_cv(metal::remove_addrspace_t<T>);

/// Treats a scalar and a vector alike.
template <class V>
struct Shape {
  static constexpr int lanes = 1;
  static constexpr bool is_vector = false;
  static constexpr bool is_packed = false;
  using Element = V;
  template <class U>
  using With = U;
};
template <class T, int N, bool Packed>
struct Shape<__metal::Vector<T, N, Packed>> {
  static constexpr int lanes = N;
  static constexpr bool is_vector = true;
  static constexpr bool is_packed = Packed;
  using Element = T;
  template <class U>
  using With = metal::vec<U, N>;
};

template <class V>
using Element = typename Shape<Plain<V>>::Element;

/// The scalar or vector of U that has as many lanes as V.
template <class V, class U>
using Like = typename Shape<Plain<V>>::template With<U>;

}  // namespace __gridsan

namespace metal {

#define __GRIDSAN_TRANSFORMATION(name, ...) \
  template <class T>                        \
  struct name {                             \
    using type = __VA_ARGS__;               \
  };                                        \
  template <class T>                        \
  using name##_t = typename name<T>::type;

__GRIDSAN_TRANSFORMATION(add_const, const T)
__GRIDSAN_TRANSFORMATION(add_volatile, volatile T)
__GRIDSAN_TRANSFORMATION(add_cv, const volatile T)
__GRIDSAN_TRANSFORMATION(add_pointer, __add_pointer(T))
__GRIDSAN_TRANSFORMATION(add_lvalue_reference, __add_lvalue_reference(T))
__GRIDSAN_TRANSFORMATION(add_rvalue_reference, __add_rvalue_reference(T))
__GRIDSAN_TRANSFORMATION(remove_const, __remove_const(T))
__GRIDSAN_TRANSFORMATION(remove_volatile, __remove_volatile(T))
__GRIDSAN_TRANSFORMATION(remove_cv, __remove_cv(T))
__GRIDSAN_TRANSFORMATION(remove_pointer, __remove_pointer(T))
__GRIDSAN_TRANSFORMATION(remove_reference, __remove_reference_t(T))
__GRIDSAN_TRANSFORMATION(remove_extent, __remove_extent(T))
__GRIDSAN_TRANSFORMATION(remove_all_extents, __remove_all_extents(T))
__GRIDSAN_TRANSFORMATION(decay, __gridsan::Plain<__decay(T)>)
__GRIDSAN_TRANSFORMATION(underlying_type, __underlying_type(T))
__GRIDSAN_TRANSFORMATION(make_scalar, __gridsan::Element<T>)
__GRIDSAN_TRANSFORMATION(make_signed, __gridsan::Like<T, __make_signed(__gridsan::Element<T>)>)
__GRIDSAN_TRANSFORMATION(make_unsigned, __gridsan::Like<T, __make_unsigned(__gridsan::Element<T>)>)
#undef __GRIDSAN_TRANSFORMATION

#define __GRIDSAN_PROPERTY(name, ...)                    \
  template <class T>                                     \
  struct name : integral_constant<bool, __VA_ARGS__> {}; \
  template <class T>                                     \
  constexpr bool name##_v = name<T>::value;

__GRIDSAN_PROPERTY(is_integral, __is_integral(__gridsan::Element<T>))
__GRIDSAN_PROPERTY(is_floating_point, __is_floating_point(__gridsan::Element<T>))
__GRIDSAN_PROPERTY(is_arithmetic, __is_arithmetic(__gridsan::Element<T>))
__GRIDSAN_PROPERTY(is_signed, __is_signed(__gridsan::Element<T>))
__GRIDSAN_PROPERTY(is_unsigned, __is_unsigned(__gridsan::Element<T>))
__GRIDSAN_PROPERTY(is_vector, __gridsan::Shape<__gridsan::Plain<T>>::is_vector)
__GRIDSAN_PROPERTY(is_packed_vector, __gridsan::Shape<__gridsan::Plain<T>>::is_packed)
__GRIDSAN_PROPERTY(is_class, __is_class(T) && !is_vector_v<T>)
__GRIDSAN_PROPERTY(is_scalar, __is_scalar(T))
__GRIDSAN_PROPERTY(is_void, __is_void(T))
__GRIDSAN_PROPERTY(is_null_pointer, __is_same(__gridsan::Plain<T>, nullptr_t))
__GRIDSAN_PROPERTY(is_array, __is_array(T))
__GRIDSAN_PROPERTY(is_enum, __is_enum(T))
__GRIDSAN_PROPERTY(is_union, __is_union(T))
__GRIDSAN_PROPERTY(is_function, __is_function(T))
__GRIDSAN_PROPERTY(is_pointer, __is_pointer(T))
__GRIDSAN_PROPERTY(is_reference, __is_reference(T))
__GRIDSAN_PROPERTY(is_lvalue_reference, __is_lvalue_reference(T))
__GRIDSAN_PROPERTY(is_rvalue_reference, __is_rvalue_reference(T))
__GRIDSAN_PROPERTY(is_const, __is_const(T))
__GRIDSAN_PROPERTY(is_volatile, __is_volatile(T))
__GRIDSAN_PROPERTY(is_trivially_copyable, __is_trivially_copyable(T))
#undef __GRIDSAN_PROPERTY

#define __GRIDSAN_RELATION(name)                  \
  template <class A, class B>                     \
  struct name : bool_constant<__##name(A, B)> {}; \
  template <class A, class B>                     \
  constexpr bool name##_v = __##name(A, B);

__GRIDSAN_RELATION(is_same)
__GRIDSAN_RELATION(is_base_of)
__GRIDSAN_RELATION(is_convertible)
__GRIDSAN_RELATION(is_assignable)
#undef __GRIDSAN_RELATION

template <class T, class... Arguments>
struct is_constructible : bool_constant<__is_constructible(T, Arguments...)> {};
template <class T, class... Arguments>
constexpr bool is_constructible_v = __is_constructible(T, Arguments...);

template <class T>
struct vec_elements : integral_constant<int, __gridsan::Shape<__gridsan::Plain<T>>::lanes> {};
template <class T>
struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T>
struct rank : integral_constant<size_t, __array_rank(T)> {};
template <class T, uint Dimension = 0>
struct extent : integral_constant<size_t, __array_extent(T, Dimension)> {};

template <class... Traits>
struct conjunction : bool_constant<(Traits::value && ...)> {};
template <class... Traits>
struct disjunction : bool_constant<(Traits::value || ...)> {};
template <class Trait>
struct negation : bool_constant<!Trait::value> {};
template <class... Traits>
constexpr bool conjunction_v = conjunction<Traits...>::value;
template <class... Traits>
constexpr bool disjunction_v = disjunction<Traits...>::value;
template <class Trait>
constexpr bool negation_v = negation<Trait>::value;

// Programs reach these through `#pragma METAL internals`.
template <class... Traits>
using _conjunction = conjunction<Traits...>;
template <class... Traits>
using _disjunction = disjunction<Traits...>;

/// Only a hint to the compiler.
template <class T>
using uniform = T;
template <class T>
constexpr T make_uniform(T value) {
  return value;
}

}  // namespace metal
