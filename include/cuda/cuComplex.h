// Complex numbers, as pairs of floats or doubles.
#pragma once

#include <math.h>

#include "vector_functions.h"

typedef float2 cuFloatComplex;
typedef float2 cuComplex;
typedef double2 cuDoubleComplex;

// `f` is the suffix of the functions for floats.
#define __GRIDSAN_COMPLEX(T, Complex, f)                                                               \
  static __GRIDSAN_ANYWHERE Complex make_##Complex(T real, T imaginary) {                              \
    return make_##T##2(real, imaginary);                                                               \
  }                                                                                                    \
  static __GRIDSAN_ANYWHERE T cuCreal##f(Complex a) { return a.x; }                                    \
  static __GRIDSAN_ANYWHERE T cuCimag##f(Complex a) { return a.y; }                                    \
  static __GRIDSAN_ANYWHERE T cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                      \
  static __GRIDSAN_ANYWHERE Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }         \
  static __GRIDSAN_ANYWHERE Complex cuCadd##f(Complex a, Complex b) {                                  \
    return make_##Complex(a.x + b.x, a.y + b.y);                                                       \
  }                                                                                                    \
  static __GRIDSAN_ANYWHERE Complex cuCsub##f(Complex a, Complex b) {                                  \
    return make_##Complex(a.x - b.x, a.y - b.y);                                                       \
  }                                                                                                    \
  static __GRIDSAN_ANYWHERE Complex cuCmul##f(Complex a, Complex b) {                                  \
    return make_##Complex((a.x * b.x) - (a.y * b.y), (a.x * b.y) + (a.y * b.x));                       \
  }                                                                                                    \
  static __GRIDSAN_ANYWHERE Complex cuCfma##f(Complex a, Complex b, Complex c) {                       \
    return cuCadd##f(cuCmul##f(a, b), c);                                                              \
  }                                                                                                    \
  static __GRIDSAN_ANYWHERE Complex cuCdiv##f(Complex a, Complex b) {                                  \
    const T size = cuCabs##f(b);                                                                       \
    return cuCmul##f(make_##Complex(a.x / size, a.y / size), make_##Complex(b.x / size, -b.y / size)); \
  }
__GRIDSAN_COMPLEX(float, cuFloatComplex, f)
__GRIDSAN_COMPLEX(double, cuDoubleComplex, )
#undef __GRIDSAN_COMPLEX

static __GRIDSAN_ANYWHERE cuComplex make_cuComplex(float real, float imaginary) {
  return make_float2(real, imaginary);
}
static __GRIDSAN_ANYWHERE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return make_double2(a.x, a.y);
}
static __GRIDSAN_ANYWHERE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_float2((float)a.x, (float)a.y);
}
