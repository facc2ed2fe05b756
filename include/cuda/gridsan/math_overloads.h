// The overloads that CUDA adds to the C++ library's math.
#pragma once

#include "standard_library.h"

// The device's forms for two ints come with the math.
static inline __host__ int min(int a, int b) { return a < b ? a : b; }
static inline __host__ int max(int a, int b) { return a < b ? b : a; }

#define __GRIDSAN_MIN_MAX(Result, A, B, smaller, larger)            \
  static __GRIDSAN_ANYWHERE Result min(A a, B b) {                  \
    return smaller(static_cast<Result>(a), static_cast<Result>(b)); \
  }                                                                 \
  static __GRIDSAN_ANYWHERE Result max(A a, B b) {                  \
    return larger(static_cast<Result>(a), static_cast<Result>(b));  \
  }
#define __GRIDSAN_INTEGER_MIN_MAX(Result, A, B) \
  __GRIDSAN_MIN_MAX(Result, A, B, __builtin_elementwise_min, __builtin_elementwise_max)
#define __GRIDSAN_UNSIGNED_MIN_MAX(T)                           \
  __GRIDSAN_INTEGER_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  __GRIDSAN_INTEGER_MIN_MAX(unsigned T, T, unsigned T)          \
  __GRIDSAN_INTEGER_MIN_MAX(unsigned T, unsigned T, T)

__GRIDSAN_INTEGER_MIN_MAX(long, long, long)
__GRIDSAN_INTEGER_MIN_MAX(long long, long long, long long)
__GRIDSAN_UNSIGNED_MIN_MAX(int)
__GRIDSAN_UNSIGNED_MIN_MAX(long)
__GRIDSAN_UNSIGNED_MIN_MAX(long long)
__GRIDSAN_MIN_MAX(float, float, float, fminf, fmaxf)
__GRIDSAN_MIN_MAX(double, double, double, fmin, fmax)
__GRIDSAN_MIN_MAX(double, float, double, fmin, fmax)
__GRIDSAN_MIN_MAX(double, double, float, fmin, fmax)

#undef __GRIDSAN_UNSIGNED_MIN_MAX
#undef __GRIDSAN_INTEGER_MIN_MAX
#undef __GRIDSAN_MIN_MAX

#define __GRIDSAN_ON_HOST(name, result)                           \
  static inline __host__ double name(double x) { return result; } \
  static inline __host__ float name##f(float x) { return static_cast<float>(name(double{x})); }
#if !__GLIBC_PREREQ(2, 42)
__GRIDSAN_ON_HOST(rsqrt, 1 / sqrt(x))
#endif
__GRIDSAN_ON_HOST(rcbrt, 1 / cbrt(x))
__GRIDSAN_ON_HOST(normcdf, erfc(-x / sqrt(2.0)) / 2)
#undef __GRIDSAN_ON_HOST

// Clang declares the standard ones among these, and leaves their definitions to the toolkit.
#define __GRIDSAN_UNARY(Result, name) \
  static __GRIDSAN_DEVICE Result name(float x) { return name##f(x); }
#define __GRIDSAN_BINARY(name, Second) \
  static __GRIDSAN_DEVICE float name(float x, Second y) { return name##f(x, y); }
__GRIDSAN_UNARY(float, acosh)
__GRIDSAN_UNARY(float, asinh)
__GRIDSAN_UNARY(float, atanh)
__GRIDSAN_UNARY(float, cbrt)
__GRIDSAN_UNARY(float, cospi)
__GRIDSAN_UNARY(float, cyl_bessel_i0)
__GRIDSAN_UNARY(float, cyl_bessel_i1)
__GRIDSAN_UNARY(float, erf)
__GRIDSAN_UNARY(float, erfc)
__GRIDSAN_UNARY(float, erfcinv)
__GRIDSAN_UNARY(float, erfcx)
__GRIDSAN_UNARY(float, erfinv)
__GRIDSAN_UNARY(float, exp10)
__GRIDSAN_UNARY(float, exp2)
__GRIDSAN_UNARY(float, expm1)
__GRIDSAN_UNARY(float, j0)
__GRIDSAN_UNARY(float, j1)
__GRIDSAN_UNARY(float, lgamma)
__GRIDSAN_UNARY(float, log1p)
__GRIDSAN_UNARY(float, log2)
__GRIDSAN_UNARY(float, logb)
__GRIDSAN_UNARY(float, nearbyint)
__GRIDSAN_UNARY(float, normcdf)
__GRIDSAN_UNARY(float, normcdfinv)
__GRIDSAN_UNARY(float, rcbrt)
__GRIDSAN_UNARY(float, rint)
__GRIDSAN_UNARY(float, round)
__GRIDSAN_UNARY(float, rsqrt)
__GRIDSAN_UNARY(float, sinpi)
__GRIDSAN_UNARY(float, tgamma)
__GRIDSAN_UNARY(float, trunc)
__GRIDSAN_UNARY(float, y0)
__GRIDSAN_UNARY(float, y1)
__GRIDSAN_UNARY(int, ilogb)
__GRIDSAN_UNARY(long, lrint)
__GRIDSAN_UNARY(long, lround)
__GRIDSAN_UNARY(long long, llrint)
__GRIDSAN_UNARY(long long, llround)
__GRIDSAN_BINARY(copysign, float)
__GRIDSAN_BINARY(fdim, float)
__GRIDSAN_BINARY(fmax, float)
__GRIDSAN_BINARY(fmin, float)
__GRIDSAN_BINARY(hypot, float)
__GRIDSAN_BINARY(nextafter, float)
__GRIDSAN_BINARY(remainder, float)
__GRIDSAN_BINARY(scalbln, long)
__GRIDSAN_BINARY(scalbn, int)
#undef __GRIDSAN_BINARY
#undef __GRIDSAN_UNARY

static __GRIDSAN_DEVICE float fma(float x, float y, float z) { return fmaf(x, y, z); }
static __GRIDSAN_DEVICE float remquo(float x, float y, int* quotient) { return remquof(x, y, quotient); }
static __GRIDSAN_DEVICE double nan(const char*) { return NAN; }
static __GRIDSAN_DEVICE float nanf(const char*) { return NAN; }
static __GRIDSAN_ANYWHERE void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
static __GRIDSAN_DEVICE void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
__GRIDSAN_REPLACEABLE float saturate(float x) { return __saturatef(x); }
