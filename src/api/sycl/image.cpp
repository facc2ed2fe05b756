// The formats of images, and their texels as the host reads and writes them.
#include <algorithm>
#include <bit>
#include <span>

#include "engine/texel.hpp"
#include "sycl/detail/elements.hpp"
#include "sycl/host/exception.hpp"
#include "sycl/kernel/image_format.hpp"

namespace sycl::detail {
namespace {

using gridsan::ChannelOrder;
using gridsan::ChannelType;

/// By the number of dimensions, from 1.
constexpr std::array shapes{gridsan::ImageShape::line, gridsan::ImageShape::plane,
                            gridsan::ImageShape::volume};

[[noreturn]] void lack_format() {
  refuse("image", errc::feature_not_supported,
         "the device has no images of three channels, padded or packed");
}

ChannelOrder order_of(image_channel_order order) {
  switch (order) {
    case image_channel_order::a: return ChannelOrder::a;
    case image_channel_order::r: return ChannelOrder::r;
    case image_channel_order::rg: return ChannelOrder::rg;
    case image_channel_order::ra: return ChannelOrder::ra;
    case image_channel_order::rgba: return ChannelOrder::rgba;
    case image_channel_order::argb: return ChannelOrder::argb;
    case image_channel_order::bgra: return ChannelOrder::bgra;
    case image_channel_order::abgr: return ChannelOrder::abgr;
    case image_channel_order::intensity: return ChannelOrder::intensity;
    case image_channel_order::luminance: return ChannelOrder::luminance;
    default: lack_format();
  }
}

ChannelType type_of(image_channel_type type) {
  switch (type) {
    case image_channel_type::snorm_int8: return ChannelType::snorm8;
    case image_channel_type::snorm_int16: return ChannelType::snorm16;
    case image_channel_type::unorm_int8: return ChannelType::unorm8;
    case image_channel_type::unorm_int16: return ChannelType::unorm16;
    case image_channel_type::signed_int8: return ChannelType::sint8;
    case image_channel_type::signed_int16: return ChannelType::sint16;
    case image_channel_type::signed_int32: return ChannelType::sint32;
    case image_channel_type::unsigned_int8: return ChannelType::uint8;
    case image_channel_type::unsigned_int16: return ChannelType::uint16;
    case image_channel_type::unsigned_int32: return ChannelType::uint32;
    case image_channel_type::fp16: return ChannelType::float16;
    case image_channel_type::fp32: return ChannelType::float32;
    default: lack_format();
  }
}

ChannelType type_of(image_format format) {
  using enum ChannelType;
  constexpr std::array types{unorm8, unorm16, sint8,   sint16,  sint32, uint8,
                             uint16, uint32,  float16, float32, unorm8};
  static_assert(types.size() == static_cast<std::size_t>(image_format::b8g8r8a8_unorm) + 1);
  return types.at(static_cast<std::size_t>(format));
}

std::byte* texel_at(const HostImage& image, const gridsan::TexelPosition& position, bool has_border) {
  const gridsan::ImageLayout& layout = image.layout;
  const auto index = std::bit_cast<std::array<std::size_t, 3>>(position);
  const std::array<std::size_t, 3> sides{layout.width, layout.height, layout.depth};
  std::byte* const texel = image.bytes + index[0] * layout.texel_bytes() + index[1] * layout.row_pitch +
                           index[2] * layout.slice_pitch;
  if (index[0] < sides[0] && index[1] < sides[1] && index[2] < sides[2]) return texel;
  if (has_border) return nullptr;
  const auto dimensions = static_cast<int>(1 + (std::ranges::find(shapes, layout.shape) - shapes.begin()));
  return static_cast<std::byte*>(
      stray_element(texel, layout.texel_bytes(), dimensions, index.data(), sides.data()));
}

}  // namespace

TexelFormat::TexelFormat(image_channel_order order, image_channel_type type)
    : order(order_of(order)), type(type_of(type)) {}

TexelFormat::TexelFormat(image_format format)
    : order(format == image_format::b8g8r8a8_unorm ? ChannelOrder::bgra : ChannelOrder::rgba),
      type(type_of(format)) {}

gridsan::ImageLayout image_layout(TexelFormat format, int dimensions, const std::array<std::size_t, 3>& sides,
                                  const std::array<std::size_t, 2>& pitches) {
  gridsan::ImageLayout layout{.shape = shapes.at(dimensions - 1),
                              .order = format.order,
                              .type = format.type,
                              .width = sides[0],
                              .height = sides[1],
                              .depth = sides[2]};
  if (std::ranges::count(sides, 0) != 0) refuse("image", errc::invalid, "an image cannot be empty");
  const auto bytes_of = [](std::size_t count, std::size_t each, std::size_t pitch) {
    std::size_t least = 0;
    if (__builtin_mul_overflow(count, each, &least)) refuse("image", errc::invalid, "the image is too large");
    if (pitch != 0 && pitch < least)
      refuse("image", errc::invalid, "a pitch is less than a row or a slice takes");
    return std::max(pitch, least);
  };
  layout.row_pitch = bytes_of(layout.width, layout.texel_bytes(), pitches[0]);
  layout.slice_pitch = bytes_of(layout.height, layout.row_pitch, pitches[1]);
  bytes_of(layout.depth, layout.slice_pitch, 0);
  return layout;
}

Quad HostImage::read(unsigned sampler, const Quad& coordinates, bool are_floating) const {
  const gridsan::Taps taps =
      are_floating
          ? gridsan::sample_taps(layout, sampler, std::bit_cast<std::array<float, 4>>(coordinates))
          : gridsan::sample_taps(layout, sampler, std::bit_cast<std::array<std::int32_t, 4>>(coordinates));
  const auto value_of = [&](const gridsan::Tap& tap) {
    const std::byte* const texel =
        texel_at(*this, tap.position, gridsan::address_mode(sampler, 0) == gridsan_sampler_clamp_to_border);
    return texel != nullptr ? gridsan::decode_texel(layout, texel) : gridsan::border_texel(layout);
  };
  if (taps.count == 1 || gridsan::class_of(layout.type) != gridsan::ChannelClass::floating)
    return value_of(taps.taps[0]);

  std::array<float, 4> sum{};
  for (const gridsan::Tap& tap : std::span(taps.taps).first(taps.count)) {
    const auto channels = std::bit_cast<std::array<float, 4>>(value_of(tap));
    for (std::size_t lane = 0; lane < sum.size(); ++lane) sum[lane] += tap.weight * channels[lane];
  }
  return std::bit_cast<Quad>(sum);
}

void HostImage::write(const Quad& coordinates, const Quad& texel) const {
  const gridsan::TexelPosition position =
      gridsan::texel_position(layout, std::bit_cast<std::array<std::int32_t, 4>>(coordinates));
  gridsan::encode_texel(layout, texel, texel_at(*this, position, false));
}

}  // namespace sycl::detail
