// OpenCL C's functions, under names that no Metal program defines. include/metal/gridsan/overloads.h calls
// them.
#include "builtin.h"

#define FOR_METAL_WIDTHS(F, ...) F(__VA_ARGS__, ) F(__VA_ARGS__, 2) F(__VA_ARGS__, 3) F(__VA_ARGS__, 4)

#define UNARY(name, T, N) \
  BUILTIN T##N __msl_##name(T##N x) { return name(x); }
#define BINARY(name, T, N) \
  BUILTIN T##N __msl_##name(T##N x, T##N y) { return name(x, y); }
#define TERNARY(name, T, N) \
  BUILTIN T##N __msl_##name(T##N x, T##N y, T##N z) { return name(x, y, z); }

#define REAL(F, name) FOR_METAL_WIDTHS(F, name, float)
#define INTEGER(F, name) FOR_INTEGERS(FOR_METAL_WIDTHS, F, name)

REAL(UNARY, acos)
REAL(UNARY, acosh)
REAL(UNARY, asin)
REAL(UNARY, asinh)
REAL(UNARY, atan)
REAL(UNARY, atanh)
REAL(UNARY, cos)
REAL(UNARY, cosh)
REAL(UNARY, cospi)
REAL(UNARY, exp)
REAL(UNARY, exp10)
REAL(UNARY, exp2)
REAL(UNARY, log)
REAL(UNARY, log10)
REAL(UNARY, log2)
REAL(UNARY, round)
REAL(UNARY, sign)
REAL(UNARY, sin)
REAL(UNARY, sinh)
REAL(UNARY, sinpi)
REAL(UNARY, tan)
REAL(UNARY, tanh)
REAL(UNARY, tanpi)
REAL(BINARY, atan2)
REAL(BINARY, fdim)
REAL(BINARY, fmod)
REAL(BINARY, nextafter)
REAL(BINARY, pow)
REAL(BINARY, powr)

INTEGER(UNARY, clz)
INTEGER(UNARY, ctz)
INTEGER(BINARY, hadd)
INTEGER(BINARY, mul_hi)
INTEGER(BINARY, rhadd)
INTEGER(TERNARY, mad_sat)

// A function with two results becomes one for each. Halves travel as their bits.
#define OTHER_SHAPES(N)                                                                  \
  BUILTIN int##N __msl_ilogb(float##N x) { return ilogb(x); }                            \
  BUILTIN float##N __msl_ldexp(float##N x, int##N power) { return ldexp(x, power); }     \
  BUILTIN float##N __msl_frexp_fraction(float##N x) {                                    \
    int##N power;                                                                        \
    return frexp(x, &power);                                                             \
  }                                                                                      \
  BUILTIN int##N __msl_frexp_power(float##N x) {                                         \
    int##N power;                                                                        \
    frexp(x, &power);                                                                    \
    return power;                                                                        \
  }                                                                                      \
  BUILTIN float##N __msl_modf_fraction(float##N x) {                                     \
    float##N whole;                                                                      \
    return modf(x, &whole);                                                              \
  }                                                                                      \
  BUILTIN ushort##N __msl_nextafter(ushort##N x, ushort##N y) {                          \
    return as_ushort##N(nextafter(as_half##N(x), as_half##N(y)));                        \
  }

FOR_METAL_WIDTHS(APPLY, OTHER_SHAPES)
