// Where the bytes of a box lie, in arithmetic that a bad size cannot overflow.
#pragma once

#include <cstdint>

#include "abi/signature.hpp"

namespace gridsan {

struct Pitches {
  std::uint64_t row = 0;
  std::uint64_t slice = 0;
};

/// `a * b + c`, or the largest number if that overflows, so that it fails any test of bounds.
std::uint64_t multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c = 0);

/// The offset of the byte `at[0]` of the row `at[1]` of the slice `at[2]`. Saturates.
std::uint64_t offset_of(const Dim3& at, Pitches pitches);

/// The distance from the first byte of such a box to the end of its last. Saturates.
std::uint64_t span_of(const Dim3& extent, Pitches pitches);

}  // namespace gridsan
