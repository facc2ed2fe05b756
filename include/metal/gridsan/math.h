// The math functions, and the common ones: clamp, mix and their kin.
#pragma once

#include "limits.h"
#include "overloads.h"

// The functions that are OpenCL C's, with their numbers of arguments. A half is computed as a float.
// clang-format off
#define BUILTINS(F)                                                                                     \
  F(acos, 1) F(acosh, 1) F(asin, 1) F(asinh, 1) F(atan, 1) F(atanh, 1) F(cos, 1) F(cosh, 1) F(cospi, 1) \
  F(exp, 1) F(exp10, 1) F(exp2, 1) F(log, 1) F(log10, 1) F(log2, 1) F(round, 1) F(sign, 1) F(sin, 1)    \
  F(sinh, 1) F(sinpi, 1) F(tan, 1) F(tanh, 1) F(tanpi, 1) F(atan2, 2) F(fdim, 2) F(fmod, 2) F(pow, 2)   \
  F(powr, 2)
// clang-format on

#define DECLARE(name, arity) __GRIDSAN_DECLARE_BUILTIN(name)
BUILTINS(DECLARE)
#undef DECLARE
__GRIDSAN_DECLARE_BUILTIN(frexp_fraction)
__GRIDSAN_DECLARE_BUILTIN(frexp_power)
__GRIDSAN_DECLARE_BUILTIN(ilogb)
__GRIDSAN_DECLARE_BUILTIN(ldexp)
__GRIDSAN_DECLARE_BUILTIN(modf_fraction)
__GRIDSAN_DECLARE_BUILTIN(nextafter)

namespace __gridsan {

template <class V>
V next_after(V x, V y) {
  if constexpr (__is_same(Element<V>, half)) {
    using Bits = Like<V, ushort>;
    return as_type<V>(__msl_call_nextafter<Bits>(as_type<Bits>(x), as_type<Bits>(y)));
  } else {
    return __msl_call_nextafter<V>(x, y);
  }
}

/// The fraction of a tiny negative number would round up to 1.
template <class V>
constexpr V below_one(V x) {
  using T = Element<V>;
  return __builtin_elementwise_minimum(native(x), native(V(1 - metal::numeric_limits<T>::epsilon() / 2)));
}

template <class V>
constexpr V hermite(V t) {
  return t * t * (3 - 2 * t);
}

}  // namespace __gridsan

namespace metal {

#define REAL(name, arity, ...) __GRIDSAN_REAL_FUNCTION(__gridsan::Same, name, arity, __VA_ARGS__)
#define BUILTIN(name, arity) REAL(name, arity, __GRIDSAN_BUILTIN(name, arity))
#define ELEMENTWISE(name, arity, builtin) REAL(name, arity, __GRIDSAN_ELEMENTWISE(builtin, arity))

BUILTINS(BUILTIN)
ELEMENTWISE(ceil, 1, ceil)
ELEMENTWISE(fabs, 1, abs)
ELEMENTWISE(floor, 1, floor)
ELEMENTWISE(rint, 1, roundeven)
ELEMENTWISE(sqrt, 1, sqrt)
ELEMENTWISE(trunc, 1, trunc)
ELEMENTWISE(copysign, 2, copysign)
ELEMENTWISE(fmax, 2, maximumnum)
ELEMENTWISE(fmin, 2, minimumnum)
ELEMENTWISE(fma, 3, fma)
REAL(fract, 1, __gridsan::below_one(x - floor(x)))
REAL(rsqrt, 1, 1 / sqrt(__gridsan::Like<V, float>(x)))
REAL(saturate, 1, fmin(fmax(x, V(0)), V(1)))
REAL(divide, 2, x / y)
REAL(nextafter, 2, __gridsan::next_after(x, y))
REAL(step, 2, !(y < x))
REAL(fmax3, 3, fmax(fmax(x, y), z))
REAL(fmedian3, 3, fmax(fmin(x, y), fmin(fmax(x, y), z)))
REAL(fmin3, 3, fmin(fmin(x, y), z))
REAL(mix, 3, x + (y - x) * z)
REAL(smoothstep, 3, __gridsan::hermite(saturate((z - x) / (y - x))))
__GRIDSAN_REAL_FUNCTION(__gridsan::Int, ilogb, 1, __msl_call_ilogb<__gridsan::Int<V>>(x))

// These take integers too.
#define NUMBER(name, arity, of_reals, of_integers)                       \
  __GRIDSAN_REAL_OVERLOADS(__gridsan::Same, name, arity, of_reals)       \
  __GRIDSAN_INTEGER_OVERLOADS(__gridsan::Same, name, arity, of_integers) \
  __GRIDSAN_MIXED_OVERLOAD(AsNumber, __gridsan::Same, name, arity)
#define ANY_NUMBER(name, arity, result) NUMBER(name, arity, result, result)

NUMBER(max, 2, fmax(x, y), __GRIDSAN_ELEMENTWISE(max, 2))
NUMBER(min, 2, fmin(x, y), __GRIDSAN_ELEMENTWISE(min, 2))
NUMBER(abs, 1, fabs(x), is_signed_v<V> ? max(x, V(-x)) : x)
ANY_NUMBER(clamp, 3, min(max(x, y), z))
ANY_NUMBER(max3, 3, max(max(x, y), z))
ANY_NUMBER(median3, 3, max(min(x, y), min(max(x, y), z)))
ANY_NUMBER(min3, 3, min(min(x, y), z))

template <class A, class V = __gridsan::AsReal<__gridsan::Common<A>>>
V ldexp(A x, __gridsan::Int<V> power) {
  return __msl_call_ldexp<V>(V(x), power);
}

template <class A, class V = __gridsan::AsReal<__gridsan::Common<A>>>
V frexp(A x, __gridsan::Int<V>& power) {
  power = __msl_call_frexp_power<__gridsan::Int<V>>(V(x));
  return __msl_call_frexp_fraction<V>(V(x));
}

template <class V, class = __gridsan::AsReal<__gridsan::Common<V>>>
V modf(__gridsan::Given<V> x, V& whole) {
  whole = trunc(x);
  return __msl_call_modf_fraction<V>(x);
}

template <class V, class = __gridsan::AsReal<__gridsan::Common<V>>>
V sincos(__gridsan::Given<V> x, V& cosine) {
  cosine = cos(x);
  return sin(x);
}

// Both variants compute in float, and are as exact as the plain functions, so that a verdict does not depend
// on which a program picks.
#define VARIANT(name, arity)                                                                                 \
  __GRIDSAN_SCALAR_OVERLOAD(float, __gridsan::Same, name, arity, metal::name(__GRIDSAN_ARGUMENTS_##arity())) \
  template <class... A, __gridsan::If<sizeof...(A) == arity> = 0,                                            \
            class V = __gridsan::Like<__gridsan::AsReal<__gridsan::Common<A...>>, float>>                    \
  constexpr V name(A... arguments) {                                                                         \
    return metal::name(V(arguments)...);                                                                     \
  }
#define SHARE(name, arity) using precise::name;
// clang-format off
#define VARIANTS(F)                                                                                 \
  BUILTINS(F) F(abs, 1) F(ceil, 1) F(fabs, 1) F(floor, 1) F(fract, 1) F(rint, 1) F(rsqrt, 1)        \
  F(saturate, 1) F(sqrt, 1) F(trunc, 1) F(copysign, 2) F(divide, 2) F(fmax, 2) F(fmin, 2) F(max, 2) \
  F(min, 2) F(nextafter, 2) F(step, 2) F(clamp, 3) F(fma, 3) F(fmax3, 3) F(fmedian3, 3) F(fmin3, 3) \
  F(max3, 3) F(median3, 3) F(min3, 3) F(mix, 3) F(smoothstep, 3)
// clang-format on

namespace precise {
VARIANTS(VARIANT)
using metal::frexp, metal::ilogb, metal::ldexp, metal::modf, metal::sincos;
}  // namespace precise

namespace fast {
VARIANTS(SHARE)
using metal::frexp, metal::ilogb, metal::ldexp, metal::modf, metal::sincos;
}  // namespace fast

}  // namespace metal

// The builtins of Apple's compiler, which programs call to add overloads of their own. The last argument, if
// there is one, picks the variant.
#define __METAL_PRECISE_MATH__ 0
#define __METAL_FAST_MATH__ 1
#define __METAL_MAYBE_FAST_MATH__ 1
#define COMPILER_BUILTIN(name, arity)                          \
  template <class V>                                           \
  V __metal_##name(__GRIDSAN_PARAMETERS_##arity(V), int = 0) { \
    return metal::name(__GRIDSAN_ARGUMENTS_##arity());         \
  }
VARIANTS(COMPILER_BUILTIN)

template <class V>
V __metal_frexp(V x, __gridsan::Int<V>* power) {
  return metal::frexp(x, *power);
}

template <class V>
V __metal_ldexp(V x, __gridsan::Int<V> power, int = 0) {
  return metal::ldexp(x, power);
}

#undef ANY_NUMBER
#undef BUILTIN
#undef BUILTINS
#undef COMPILER_BUILTIN
#undef ELEMENTWISE
#undef NUMBER
#undef REAL
#undef SHARE
#undef VARIANT
#undef VARIANTS
