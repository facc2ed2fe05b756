// Texel formats and samplers, as arithmetic. Nothing here touches an image's memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "abi/image.hpp"

namespace gridsan {

/// Red, green, blue and alpha: the bits of floats, or for an integer format, integers.
using Texel = std::array<std::uint32_t, 4>;

enum class ChannelClass : std::uint8_t { floating, signed_integer, unsigned_integer };

ChannelClass class_of(ChannelType type);

Texel decode_texel(const ImageLayout& image, const std::byte* bytes);
void encode_texel(const ImageLayout& image, const Texel& texel, std::byte* bytes);
Texel border_texel(const ImageLayout& image, std::uint32_t sampler = 0);

/// For each channel in memory order, the component of a Texel that is stored there.
std::array<std::uint8_t, 4> stored_components(ChannelOrder order);

using TexelPosition = std::array<std::int64_t, 3>;

/// One texel that a sample needs.
struct Tap {
  TexelPosition
      position;  ///< May lie outside the image: in the border, or if the sampler has no address mode.
  float weight;
};

/// Taps of zero weight are left out. A single tap has weight 1.
struct Taps {
  std::array<Tap, 8> taps;
  std::uint32_t count = 0;
};

/// The address mode that `sampler` has for `axis`.
std::uint32_t address_mode(std::uint32_t sampler, std::size_t axis);

/// The image with the format that `sampler` reads it in.
ImageLayout sampled_layout(ImageLayout image, std::uint32_t sampler);

/// Where a kernel's integer coordinates point, with no sampler applied.
TexelPosition texel_position(const ImageLayout& image, const std::array<std::int32_t, 4>& coordinates);

/// `sampler` is a set of GridsanSampler bits. Any coordinates are safe, NaN and infinities included.
Taps sample_taps(const ImageLayout& image, std::uint32_t sampler,
                 const std::array<std::int32_t, 4>& coordinates);
Taps sample_taps(const ImageLayout& image, std::uint32_t sampler, const std::array<float, 4>& coordinates);

}  // namespace gridsan
