// The math functions under the names that CUDA's headers call them by, on top of OpenCL C's.
#include "builtin.h"

// Calls F(T, name of CUDA's function for T, ...) for both types.
#define FOR_REALS(F, name, ...) F(float, __nv_##name##f, __VA_ARGS__) F(double, __nv_##name, __VA_ARGS__)

#define OF_X(T, name, result) \
  T name(T x) { return result; }
#define OF_XY(T, name, result) \
  T name(T x, T y) { return result; }
#define UNARY(name) FOR_REALS(OF_X, name, name(x))
#define BINARY(name) FOR_REALS(OF_XY, name, name(x, y))

UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(cbrt)
UNARY(ceil)
UNARY(cos)
UNARY(cosh)
UNARY(cospi)
UNARY(erf)
UNARY(erfc)
UNARY(exp)
UNARY(exp10)
UNARY(exp2)
UNARY(expm1)
UNARY(fabs)
UNARY(floor)
UNARY(lgamma)
UNARY(log)
UNARY(log10)
UNARY(log1p)
UNARY(log2)
UNARY(logb)
UNARY(rint)
UNARY(round)
UNARY(rsqrt)
UNARY(sin)
UNARY(sinh)
UNARY(sinpi)
UNARY(sqrt)
UNARY(tan)
UNARY(tanh)
UNARY(tgamma)
UNARY(trunc)
BINARY(atan2)
BINARY(copysign)
BINARY(fdim)
BINARY(fmax)
BINARY(fmin)
BINARY(fmod)
BINARY(hypot)
BINARY(nextafter)
BINARY(pow)
BINARY(remainder)

FOR_REALS(OF_X, nearbyint, rint(x))
FOR_REALS(OF_X, rcbrt, 1 / cbrt(x))
FOR_REALS(OF_XY, rhypot, 1 / hypot(x, y))

// The fast forms are as exact as the others, so that --use_fast_math changes no verdict.
#define FAST(name) OF_X(float, __nv_fast_##name##f, name(x))

FAST(cos)
FAST(exp)
FAST(exp10)
FAST(log)
FAST(log10)
FAST(log2)
FAST(sin)
FAST(tan)
FAST(tanh)
OF_XY(float, __nv_fast_powf, powr(x, y))
OF_XY(float, __nv_fast_fdividef, x / y)
OF_X(float, __nv_saturatef, fmin(fmax(x, 0.0f), 1.0f))
OF_X(float, __nv_frsqrt_rn, rsqrt((double)x))

void __nv_fast_sincosf(float x, float* sine, float* cosine) { *sine = sincos(x, cosine); }

#define NORMS(T, f, r, one_over)                                                                          \
  T __nv_##r##norm3d##f(T x, T y, T z) { return one_over hypot(hypot(x, y), z); }                         \
  T __nv_##r##norm4d##f(T x, T y, T z, T w) { return one_over hypot(hypot(x, y), hypot(z, w)); }          \
  T __nv_##r##norm##f(int count, const T* values) {                                                       \
    double norm = 0;                                                                                      \
    for (int index = 0; index < count; ++index) norm = hypot(norm, (double)values[index]);                \
    return one_over norm;                                                                                 \
  }

#define OTHER_SHAPES(T, f, letter)                                                            \
  T __nv_fma##f(T x, T y, T z) { return fma(x, y, z); }                                       \
  T __nv_ldexp##f(T x, int power) { return ldexp(x, power); }                                 \
  T __nv_scalbn##f(T x, int power) { return ldexp(x, power); }                                \
  T __nv_powi##f(T x, int power) { return pown(x, power); }                                   \
  T __nv_frexp##f(T x, int* power) { return frexp(x, power); }                                \
  T __nv_modf##f(T x, T* whole) { return modf(x, whole); }                                    \
  T __nv_remquo##f(T x, T y, int* quotient) { return remquo(x, y, quotient); }                \
  T __nv_nan##f(const char* payload) { return (void)payload, NAN; }                           \
  void __nv_sincos##f(T x, T* sine, T* cosine) { *sine = sincos(x, cosine); }                 \
  void __nv_sincospi##f(T x, T* sine, T* cosine) { *sine = sinpi(x), *cosine = cospi(x); }    \
  PURE_C int __nv_ilogb##f(T x) { return isnan(x) || x == 0 ? INT_MIN : ilogb(x); }           \
  long __nv_llrint##f(T x) { return convert_long_sat(rint(x)); }                              \
  long __nv_llround##f(T x) { return convert_long_sat(round(x)); }                            \
  int __nv_isinf##letter(T x) { return isinf(x); }                                            \
  int __nv_isnan##letter(T x) { return isnan(x); }                                            \
  int __nv_signbit##letter(T x) { return signbit(x); }                                        \
  NORMS(T, f, , ) NORMS(T, f, r, 1 /)

OTHER_SHAPES(float, f, f)
OTHER_SHAPES(double, , d)

int __nv_finitef(float x) { return isfinite(x); }
int __nv_isfinited(double x) { return isfinite(x); }
