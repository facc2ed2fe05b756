// A bfloat is the upper half of a float. The compiler's own type needs functions that GCC 12's runtime lacks.
#pragma once

#include <cstdint>

namespace gridsan {

/// The bits of the nearest bfloat, with ties to even.
std::uint16_t round_to_bfloat(float value);
std::uint16_t round_to_bfloat(double value);

}  // namespace gridsan
