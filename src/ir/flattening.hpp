// What the front ends share in flattening a type to a ValueLayout.
#pragma once

#include "abi/signature.hpp"

namespace gridsan {

/// What follows this many scalars is described as padding. It bounds the memory that a pointer to a huge
/// array type costs.
inline constexpr std::size_t most_scalars = std::size_t{1} << 22;

constexpr ScalarType scalar_of(std::uint32_t bytes, bool is_float, bool is_signed) {
  using enum ScalarType;
  const auto choose = [&](ScalarType floating, ScalarType with_sign, ScalarType without_sign) {
    if (is_float) return floating;
    return is_signed ? with_sign : without_sign;
  };
  switch (bytes) {
    case 1: return is_signed ? i8 : u8;
    case 2: return choose(f16, i16, u16);
    case 4: return choose(f32, i32, u32);
    default: return choose(f64, i64, u64);
  }
}

}  // namespace gridsan
