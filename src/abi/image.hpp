// How an image's texels lie in memory.
#pragma once

#include <cstdint>

namespace gridsan {

enum class ImageShape : std::uint8_t { line, line_array, line_buffer, plane, plane_array, volume };

enum class ChannelOrder : std::uint8_t {
  r,
  a,
  rg,
  ra,
  rgba,
  bgra,
  argb,
  abgr,
  intensity,
  luminance,
  depth,
  srgba
};

enum class ChannelType : std::uint8_t {
  snorm8,
  snorm16,
  unorm8,
  unorm16,
  sint8,
  sint16,
  sint32,
  uint8,
  uint16,
  uint32,
  float16,
  float32,
};

constexpr std::uint32_t channel_count(ChannelOrder order) {
  using enum ChannelOrder;
  if (order == rg || order == ra) return 2;
  return order == rgba || order == bgra || order == argb || order == abgr || order == srgba ? 4 : 1;
}

constexpr std::uint32_t channel_bytes(ChannelType type) {
  using enum ChannelType;
  if (type == snorm8 || type == unorm8 || type == sint8 || type == uint8) return 1;
  return type == sint32 || type == uint32 || type == float32 ? 4 : 2;
}

/// The texel (x, y, z) starts at `x * texel_bytes() + y * row_pitch + z * slice_pitch`. The layer of an
/// array, also of a one-dimensional one, is z.
struct ImageLayout {
  ImageShape shape = ImageShape::plane;
  ChannelOrder order = ChannelOrder::rgba;
  ChannelType type = ChannelType::float32;
  std::uint64_t width = 1;
  std::uint64_t height = 1;
  std::uint64_t depth = 1;  ///< Or the number of layers.
  std::uint64_t row_pitch = 0;
  std::uint64_t slice_pitch = 0;

  [[nodiscard]] constexpr std::uint32_t texel_bytes() const {
    return channel_count(order) * channel_bytes(type);
  }
};

}  // namespace gridsan
