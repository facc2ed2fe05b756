// The limits that no profile gives. They are those of compute capability 8.0, on every device.
#pragma once

#include <cstdint>

#include "abi/signature.hpp"

namespace gridsan::cuda {

inline constexpr std::uint64_t texture_alignment = 512;
inline constexpr std::uint64_t texture_pitch_alignment = 32;

/// Width, height, and depth or layers.
constexpr Dim3 largest_texture(ImageShape shape) {
  switch (shape) {
    case ImageShape::line: return {131072, 1, 1};
    case ImageShape::line_array: return {32768, 1, 2048};
    case ImageShape::line_buffer: return {268435456, 1, 1};
    case ImageShape::plane: return {131072, 65536, 1};
    case ImageShape::plane_array: return {32768, 32768, 2048};
    case ImageShape::volume: break;
  }
  return {16384, 16384, 16384};
}

}  // namespace gridsan::cuda
