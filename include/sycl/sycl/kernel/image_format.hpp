// The formats of images, and what the library does with texels on the host.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../detail/image_layout.hpp"

namespace sycl {

enum class image_channel_order {
  a,
  r,
  rx,
  rg,
  rgx,
  ra,
  rgb,
  rgbx,
  rgba,
  argb,
  bgra,
  intensity,
  luminance,
  abgr
};

enum class image_channel_type {
  snorm_int8,
  snorm_int16,
  unorm_int8,
  unorm_int16,
  unorm_short_565,
  unorm_short_555,
  unorm_int_101010,
  signed_int8,
  signed_int16,
  signed_int32,
  unsigned_int8,
  unsigned_int16,
  unsigned_int32,
  fp16,
  fp32,
};

/// The standard has `b` before `g` in three of these names, though the channels are in the usual order.
enum class image_format {
  r8g8b8a8_unorm,
  r16g16b16a16_unorm,
  r8g8b8a8_sint,
  r16g16b16a16_sint,
  r32b32g32a32_sint,
  r8g8b8a8_uint,
  r16g16b16a16_uint,
  r32b32g32a32_uint,
  r16b16g16a16_sfloat,
  r32g32b32a32_sfloat,
  b8g8r8a8_unorm,
};

namespace detail {

struct TexelFormat {
  /// Throws for a format that gridsan lacks.
  TexelFormat(image_channel_order, image_channel_type);
  TexelFormat(image_format);

  gridsan::ChannelOrder order;
  gridsan::ChannelType type;
};

/// `sides` is the width, height and depth, and a pitch of 0 is the least that will do. Throws if the image is
/// empty or a pitch is too small.
gridsan::ImageLayout image_layout(TexelFormat format, int dimensions, const std::array<std::size_t, 3>& sides,
                                  const std::array<std::size_t, 2>& pitches);

/// The bits of four channels, or of the coordinates of a texel.
using Quad = std::array<std::uint32_t, 4>;

/// An image as the host sees it. A texel outside it is reported, as an element outside an accessor is.
struct HostImage {
  Quad read(unsigned sampler, const Quad& coordinates, bool are_floating) const;
  void write(const Quad& coordinates, const Quad& texel) const;

  gridsan::ImageLayout layout;
  std::byte* bytes;
};

}  // namespace detail
}  // namespace sycl
