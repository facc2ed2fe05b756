#include "support/bfloat.hpp"

#include <bit>
#include <cmath>

namespace gridsan {

std::uint16_t round_to_bfloat(float value) {
  constexpr std::uint32_t quiet = 0x400000;
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const std::uint32_t rounded = std::isnan(value) ? bits | quiet : bits + 0x7fff + (bits >> 16 & 1);
  return rounded >> 16;
}

/// Rounds to an odd float first, so that the second rounding sees whether the first was exact.
std::uint16_t round_to_bfloat(double value) {
  const auto nearest = static_cast<float>(value);
  auto bits = std::bit_cast<std::uint32_t>(nearest);
  if (std::isfinite(nearest) && nearest != value)
    bits = (std::abs(nearest) > std::abs(value) ? bits - 1 : bits) | 1;
  return round_to_bfloat(std::bit_cast<float>(bits));
}

}  // namespace gridsan
