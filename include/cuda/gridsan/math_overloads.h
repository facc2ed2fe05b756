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

#define __GRIDSAN_FOR_FLOAT(name) \
  static __GRIDSAN_DEVICE float name(float x) { return name##f(x); }
__GRIDSAN_FOR_FLOAT(cospi)
__GRIDSAN_FOR_FLOAT(cyl_bessel_i0)
__GRIDSAN_FOR_FLOAT(cyl_bessel_i1)
__GRIDSAN_FOR_FLOAT(erfcinv)
__GRIDSAN_FOR_FLOAT(erfcx)
__GRIDSAN_FOR_FLOAT(erfinv)
__GRIDSAN_FOR_FLOAT(exp10)
__GRIDSAN_FOR_FLOAT(j0)
__GRIDSAN_FOR_FLOAT(j1)
__GRIDSAN_FOR_FLOAT(normcdf)
__GRIDSAN_FOR_FLOAT(normcdfinv)
__GRIDSAN_FOR_FLOAT(rcbrt)
__GRIDSAN_FOR_FLOAT(rsqrt)
__GRIDSAN_FOR_FLOAT(sinpi)
__GRIDSAN_FOR_FLOAT(y0)
__GRIDSAN_FOR_FLOAT(y1)
#undef __GRIDSAN_FOR_FLOAT

static __GRIDSAN_ANYWHERE void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
static __GRIDSAN_DEVICE void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
__GRIDSAN_REPLACEABLE float saturate(float x) { return __saturatef(x); }
