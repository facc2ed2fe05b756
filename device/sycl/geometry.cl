// Geometric functions of a vector that is passed lane by lane, as the host's calling convention would change
// the type of a whole one. Lanes of zero, which pad a shorter vector, change neither result.
#include "builtin.h"

#define OF_LANES(T)                                                                      \
  PURE T length_of_lanes(T x, T y, T z, T w) { return length((T##4)(x, y, z, w)); }      \
  PURE T normalized_lane(T x, T y, T z, T w, int index) {                                \
    return normalize((T##4)(x, y, z, w))[index & 3];                                     \
  }

OF_LANES(float)
OF_LANES(double)
