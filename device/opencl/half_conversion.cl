// convert_ to and from half. libclc has the conversions between all other types.
#include "builtin.h"

// Every half is a float, so from half there is only the one rounding.
#define FROM_HALF(T, saturation, N, mode)                          \
  PURE T##N convert_##T##N##saturation##mode(half##N x) {          \
    return convert_##T##N##saturation##mode(CONVERT(float, N, x)); \
  }
#define FROM_HALF_ANY_MODE(saturation, T, N) FOR_ROUNDINGS(FROM_HALF, T, saturation, N)

FOR_INTEGERS(FOR_WIDTHS, FROM_HALF_ANY_MODE, )
FOR_INTEGERS(FOR_WIDTHS, FROM_HALF_ANY_MODE, _sat)
FOR_WIDTHS(FROM_HALF_ANY_MODE, , float)
FOR_WIDTHS(FROM_HALF_ANY_MODE, , double)

// A directed rounding takes the nearest half, and steps back to its neighbour if that went the wrong way.
// Halves of one sign are ordered as their bits are, infinity included.
HELPER half step_bits(half x, int by) { return as_half((ushort)(as_ushort(x) + by)); }

#define DIRECTED(T)                                                       \
  PURE half convert_half_rtz(T x) {                                       \
    const half nearest = x;                                               \
    return fabs((T)nearest) > fabs(x) ? step_bits(nearest, -1) : nearest; \
  }                                                                       \
  PURE half convert_half_rtp(T x) {                                       \
    const half nearest = x;                                               \
    return nearest < x ? step_bits(nearest, x > 0 ? 1 : -1) : nearest;    \
  }                                                                       \
  PURE half convert_half_rtn(T x) { return -convert_half_rtp(-x); }

#define DIRECTED_VECTOR(T, mode, N)                                        \
  PURE half##N convert_half##N##mode(T##N x) {                             \
    return (half##N)(to_half##mode(x.LOW_##N), to_half##mode(x.HIGH_##N)); \
  }
#define SAME_NAME(T, mode, N) HELPER half##N to_half##mode(T##N x) { return convert_half##N##mode(x); }
#define DIRECTED_VECTORS(T, mode) FOR_WIDTHS(SAME_NAME, T, mode) FOR_VECTOR_WIDTHS(DIRECTED_VECTOR, T, mode)

#define NEAREST(T, N)                                                        \
  PURE half##N convert_half##N(T##N x) { return CONVERT(half, N, x); }       \
  PURE half##N convert_half##N##_rte(T##N x) { return CONVERT(half, N, x); }

#define FROM_FLOATING(T)    \
  FOR_WIDTHS(NEAREST, T)    \
  DIRECTED(T)               \
  DIRECTED_VECTORS(T, _rtz) \
  DIRECTED_VECTORS(T, _rtp) \
  DIRECTED_VECTORS(T, _rtn)

FROM_FLOATING(float)
FROM_FLOATING(double)

// An integer that a float cannot hold exactly is far beyond the largest half either way.
#define THROUGH_FLOAT(T, N, mode) \
  PURE half##N convert_half##N##mode(T##N x) { return convert_half##N##mode(CONVERT(float, N, x)); }
#define THROUGH_FLOAT_ANY_MODE(T, N) FOR_ROUNDINGS(THROUGH_FLOAT, T, N)

FOR_INTEGERS(FOR_WIDTHS, THROUGH_FLOAT_ANY_MODE)
FOR_WIDTHS(THROUGH_FLOAT_ANY_MODE, half)
