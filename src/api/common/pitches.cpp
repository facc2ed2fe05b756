#include "api/common/pitches.hpp"

#include <limits>

namespace gridsan {

std::uint64_t multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  std::uint64_t result = 0;
  if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result))
    return std::numeric_limits<std::uint64_t>::max();
  return result;
}

std::uint64_t offset_of(const Dim3& at, Pitches pitches) {
  return multiply_add(at[2], pitches.slice, multiply_add(at[1], pitches.row, at[0]));
}

std::uint64_t span_of(const Dim3& extent, Pitches pitches) {
  return offset_of({extent[0], extent[1] - 1, extent[2] - 1}, pitches);
}

}  // namespace gridsan
