// Math functions that give a second result through a pointer. Each is two pure functions and a plain store.
#include "builtin.h"

// Pure functions for the first and the second result of libclc's `name`.
#define SECOND_OF(name, T, SECOND)              \
  BUILTIN T libclc_##name(T x, SECOND* second); \
  static PURE SECOND name##_second(T x) {       \
    SECOND second;                              \
    libclc_##name(x, &second);                  \
    return second;                              \
  }
#define BOTH_OF(name, T, SECOND)      \
  SECOND_OF(name, T, SECOND)          \
  static PURE T name##_first(T x) {   \
    SECOND second;                    \
    return libclc_##name(x, &second); \
  }

#define lgamma_r_first lgamma

#define FROM_LIBCLC(T, N)           \
  BOTH_OF(fract, T##N, T##N)        \
  BOTH_OF(modf, T##N, T##N)         \
  BOTH_OF(frexp, T##N, int##N)      \
  SECOND_OF(lgamma_r, T##N, int##N)

FOR_WIDTHS(FROM_LIBCLC, float)
FOR_WIDTHS(FROM_LIBCLC, double)

#define THROUGH_FLOAT(name, RESULT, N) \
  static PURE RESULT##N name(half##N x) { return CONVERT(RESULT, N, name(CONVERT(float, N, x))); }

#define FOR_HALF(N)                                                  \
  /* Rounding to nearest could give 1. */                            \
  static PURE half##N fract_first(half##N x) {                       \
    return convert_half##N##_rtz(fract_first(CONVERT(float, N, x))); \
  }                                                                  \
  THROUGH_FLOAT(fract_second, half, N)                               \
  THROUGH_FLOAT(modf_first, half, N)                                 \
  THROUGH_FLOAT(modf_second, half, N)                                \
  THROUGH_FLOAT(frexp_first, half, N)                                \
  THROUGH_FLOAT(frexp_second, int, N)                                \
  THROUGH_FLOAT(lgamma_r_second, int, N)

FOR_WIDTHS(APPLY, FOR_HALF)

// Only libclc's remquo for double is right about subnormal numbers.
#define QUOTIENT(T, N)                                                         \
  BUILTIN double##N libclc_remquo(double##N x, double##N y, int##N* quotient); \
  static PURE int##N quotient_of(T##N x, T##N y) {                             \
    int##N quotient;                                                           \
    libclc_remquo(CONVERT(double, N, x), CONVERT(double, N, y), &quotient);    \
    return quotient;                                                           \
  }

FOR_FLOATS(FOR_WIDTHS, QUOTIENT)

#define JOIN(name, T, SECOND, SPACE)          \
  BUILTIN T name(T x, SPACE SECOND* second) { \
    *second = name##_second(x);               \
    return name##_first(x);                   \
  }

#define BUILTINS_IN(T, N, SPACE)                                \
  JOIN(fract, T##N, T##N, SPACE)                                \
  JOIN(modf, T##N, T##N, SPACE)                                 \
  JOIN(frexp, T##N, int##N, SPACE)                              \
  JOIN(lgamma_r, T##N, int##N, SPACE)                           \
  BUILTIN T##N sincos(T##N x, SPACE T##N* cosine) {             \
    *cosine = cos(x);                                           \
    return sin(x);                                              \
  }                                                             \
  BUILTIN T##N remquo(T##N x, T##N y, SPACE int##N* quotient) { \
    *quotient = quotient_of(x, y);                              \
    return remainder(x, y);                                     \
  }
#define BUILTINS(T, N) FOR_WRITABLE_SPACES(BUILTINS_IN, T, N)

FOR_FLOATS(FOR_WIDTHS, BUILTINS)
