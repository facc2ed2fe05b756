// Conversions, addressing and filtering as in the chapter "Image Addressing and Filtering" of the OpenCL C
// specification. What other languages' textures do besides, a sampler asks for by further bits.
#include "engine/texel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "abi/intrinsics.h"

namespace gridsan {
namespace {

constexpr std::size_t alpha = 3;

std::uint32_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }
float float_of(std::uint32_t bits) { return std::bit_cast<float>(bits); }

// A codec converts between one stored channel and one component of a Texel.

template <typename T>
struct Normalized {
  using Stored = T;
  static constexpr float scale = std::numeric_limits<T>::max();

  static std::uint32_t decode(T stored) {
    return bits_of(std::max(static_cast<float>(stored) / scale, -1.0F));
  }
  static T encode(std::uint32_t component) {
    const float scaled = float_of(component) * scale;
    if (std::isnan(scaled)) return 0;
    // Floats of this size have no fraction bits, so adding it rounds to the nearest even, with no call.
    constexpr float rounder = 0x1.8p23F;
    return static_cast<T>((std::clamp<float>(scaled, std::numeric_limits<T>::min(), scale) + rounder) -
                          rounder);
  }
};

template <typename T>
struct Integer {
  using Stored = T;
  using Wide = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;

  static std::uint32_t decode(T stored) { return static_cast<std::uint32_t>(Wide{stored}); }
  static T encode(std::uint32_t component) {
    using Limits = std::numeric_limits<T>;
    return static_cast<T>(std::clamp(static_cast<Wide>(component), Wide{Limits::min()}, Wide{Limits::max()}));
  }
};

struct Half {
  using Stored = _Float16;

  static std::uint32_t decode(Stored stored) { return bits_of(static_cast<float>(stored)); }
  static Stored encode(std::uint32_t component) { return static_cast<Stored>(float_of(component)); }
};

template <typename Visitor>
auto with_codec(ChannelType type, const Visitor& visit) {
  switch (type) {
    case ChannelType::snorm8: return visit(Normalized<std::int8_t>{});
    case ChannelType::snorm16: return visit(Normalized<std::int16_t>{});
    case ChannelType::unorm8: return visit(Normalized<std::uint8_t>{});
    case ChannelType::unorm16: return visit(Normalized<std::uint16_t>{});
    case ChannelType::sint8: return visit(Integer<std::int8_t>{});
    case ChannelType::sint16: return visit(Integer<std::int16_t>{});
    case ChannelType::uint8: return visit(Integer<std::uint8_t>{});
    case ChannelType::uint16: return visit(Integer<std::uint16_t>{});
    case ChannelType::float16: return visit(Half{});
    case ChannelType::sint32:
    case ChannelType::uint32:
    case ChannelType::float32: break;
  }
  return visit(Integer<std::uint32_t>{});  // The bits as they are.
}

template <typename Codec>
std::uint32_t load_channel(const std::byte* bytes, std::size_t channel) {
  typename Codec::Stored stored{};
  std::memcpy(&stored, bytes + (channel * sizeof stored), sizeof stored);
  return Codec::decode(stored);
}

template <typename Codec>
void store_channel(std::byte* bytes, std::size_t channel, std::uint32_t component) {
  const auto stored = Codec::encode(component);
  std::memcpy(bytes + (channel * sizeof stored), &stored, sizeof stored);
}

float srgb_to_linear(float value) {
  return static_cast<float>(value <= 0.04045F ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
}

float linear_to_srgb(float value) {
  return static_cast<float>(value < 0.0031308F ? value * 12.92 : (1.055 * std::pow(value, 1 / 2.4)) - 0.055);
}

Texel with_colours(Texel texel, float (&convert)(float)) {
  for (std::size_t colour = 0; colour < alpha; ++colour)
    texel[colour] = bits_of(convert(float_of(texel[colour])));
  return texel;
}

std::uint32_t opaque(ChannelType type) { return class_of(type) == ChannelClass::floating ? bits_of(1) : 1; }

template <typename Codec>
Texel decode_with(const ImageLayout& image, const std::byte* bytes) {
  const auto channel = [bytes](std::size_t index) { return load_channel<Codec>(bytes, index); };
  if (image.order == ChannelOrder::rgba) return {channel(0), channel(1), channel(2), channel(3)};
  if (image.order == ChannelOrder::intensity) return {channel(0), channel(0), channel(0), channel(0)};
  if (image.order == ChannelOrder::luminance) return {channel(0), channel(0), channel(0), opaque(image.type)};
  Texel texel{0, 0, 0, opaque(image.type)};
  const auto components = stored_components(image.order);
  for (std::size_t index = 0; index < channel_count(image.order); ++index)
    texel[components[index]] = channel(index);
  return image.order == ChannelOrder::srgba ? with_colours(texel, srgb_to_linear) : texel;
}

template <typename Codec>
void encode_with(const ImageLayout& image, const Texel& texel, std::byte* bytes) {
  if (image.order == ChannelOrder::rgba) {
    for (std::size_t index = 0; index < texel.size(); ++index)
      store_channel<Codec>(bytes, index, texel[index]);
    return;
  }
  const Texel stored = image.order == ChannelOrder::srgba ? with_colours(texel, linear_to_srgb) : texel;
  const auto components = stored_components(image.order);
  for (std::size_t index = 0; index < channel_count(image.order); ++index)
    store_channel<Codec>(bytes, index, stored[components[index]]);
}

/// The axes that a sampler addresses and filters. An array's layer is the coordinate after them.
std::size_t sampled_axes(ImageShape shape) {
  if (shape == ImageShape::volume) return 3;
  return shape == ImageShape::plane || shape == ImageShape::plane_array ? 2 : 1;
}

bool is_array(ImageShape shape) {
  return shape == ImageShape::line_array || shape == ImageShape::plane_array;
}

TexelPosition extent(const ImageLayout& image) {
  return {static_cast<std::int64_t>(image.width), static_cast<std::int64_t>(image.height),
          static_cast<std::int64_t>(image.depth)};
}

/// Brings a coordinate into a range that converts to an integer. NaN lands outside every image.
float bounded(float coordinate) {
  constexpr float far = 0x1p31F;
  return coordinate > -far ? std::min(coordinate, far) : -far;
}

std::int64_t floor_of(float coordinate) {
  const auto whole = static_cast<std::int64_t>(coordinate);
  return static_cast<float>(whole) > coordinate ? whole - 1 : whole;
}

std::int64_t wrap(std::int64_t index, std::int64_t period) { return ((index % period) + period) % period; }

/// Applies an address mode to a texel's index.
std::int64_t address(std::int64_t index, std::int64_t size, std::uint32_t mode) {
  if (index >= 0 && index < size) return index;
  switch (mode) {
    case gridsan_sampler_clamp_to_edge: return std::clamp<std::int64_t>(index, 0, size - 1);
    case gridsan_sampler_clamp_to_border: return std::clamp<std::int64_t>(index, -1, size);
    case gridsan_sampler_repeat: return wrap(index, size);
    case gridsan_sampler_mirrored_repeat: return std::min(wrap(index, 2 * size), wrap(-1 - index, 2 * size));
    case gridsan_sampler_mirror_once: return std::min(index < 0 ? -1 - index : index, size - 1);
    default: return index;
  }
}

/// A coordinate in texels. Repeats are folded before scaling, which keeps the precision of far coordinates.
float unnormalize(float coordinate, std::size_t axis, std::int64_t size, std::uint32_t sampler) {
  if ((sampler & gridsan_sampler_normalized) == 0) return bounded(coordinate);
  const std::uint32_t mode = address_mode(sampler, axis);
  float unit = bounded(coordinate);
  if (mode == gridsan_sampler_repeat) unit -= static_cast<float>(floor_of(unit));
  if (mode == gridsan_sampler_mirrored_repeat) unit = std::abs(unit - (2 * std::nearbyint(unit / 2)));
  return bounded(unit * static_cast<float>(size));
}

/// Splits each tap in two along `axis`, around the coordinate `at`.
void filter_axis(Taps& taps, std::size_t axis, float at, std::int64_t size, std::uint32_t sampler) {
  std::uint32_t mode = address_mode(sampler, axis);
  // A coordinate inside the image is valid with no address mode, although the filter reaches past the edge.
  if (mode == gridsan_sampler_address_none && at >= 0 && at <= static_cast<float>(size))
    mode = gridsan_sampler_clamp_to_edge;
  const float centred = at - 0.5F;
  const std::int64_t below = floor_of(centred);
  float fraction = centred - static_cast<float>(below);
  if ((sampler & gridsan_sampler_coarse_weights) != 0) fraction = std::round(fraction * 256) / 256;
  // Just below a whole number, the fraction rounds up to 1.
  const std::int64_t low = address(fraction == 1 ? below + 1 : below, size, mode);
  const std::int64_t high = address(below + 1, size, mode);
  const std::uint32_t count = taps.count;
  for (std::uint32_t index = 0; index < count; ++index) {
    Tap& tap = taps.taps[index];
    tap.position[axis] = low;
    if (fraction == 0 || low == high) continue;
    Tap& upper = taps.taps[taps.count++];
    upper = {tap.position, tap.weight * fraction};
    upper.position[axis] = high;
    tap.weight *= 1 - fraction;
  }
}

Taps single_tap(const TexelPosition& position) {
  Taps taps;  // NOLINT(*-member-init): clearing the unused taps would cost more than the sample.
  taps.taps[0] = {position, 1};
  taps.count = 1;
  return taps;
}

}  // namespace

ChannelClass class_of(ChannelType type) {
  using enum ChannelType;
  if (type == sint8 || type == sint16 || type == sint32) return ChannelClass::signed_integer;
  if (type == uint8 || type == uint16 || type == uint32) return ChannelClass::unsigned_integer;
  return ChannelClass::floating;
}

std::array<std::uint8_t, 4> stored_components(ChannelOrder order) {
  switch (order) {
    case ChannelOrder::a: return {3, 0, 0, 0};
    case ChannelOrder::ra: return {0, 3, 0, 0};
    case ChannelOrder::bgra: return {2, 1, 0, 3};
    case ChannelOrder::argb: return {3, 0, 1, 2};
    case ChannelOrder::abgr: return {3, 2, 1, 0};
    default: return {0, 1, 2, 3};
  }
}

Texel decode_texel(const ImageLayout& image, const std::byte* bytes) {
  return with_codec(image.type, [&]<typename Codec>(Codec) { return decode_with<Codec>(image, bytes); });
}

void encode_texel(const ImageLayout& image, const Texel& texel, std::byte* bytes) {
  with_codec(image.type, [&]<typename Codec>(Codec) { encode_with<Codec>(image, texel, bytes); });
}

Texel border_texel(const ImageLayout& image, std::uint32_t sampler) {
  using enum ChannelOrder;
  const bool lacks_alpha =
      image.order == r || image.order == rg || image.order == luminance || image.order == depth;
  const std::uint32_t one = opaque(image.type);
  const std::uint32_t colour = (sampler & gridsan_sampler_white_border) != 0 ? one : 0;
  return {colour, colour, colour, lacks_alpha || (sampler & gridsan_sampler_opaque_border) != 0 ? one : 0};
}

std::uint32_t address_mode(std::uint32_t sampler, std::size_t axis) {
  const std::size_t shift =
      (sampler & gridsan_sampler_mode_per_axis) != 0 ? axis * gridsan_sampler_axis_shift : 0;
  return sampler >> shift & gridsan_sampler_address_mask;
}

ImageLayout sampled_layout(ImageLayout image, std::uint32_t sampler) {
  using enum ChannelType;
  if ((sampler & gridsan_sampler_fractions) == 0) return image;
  switch (image.type) {
    case sint8: image.type = snorm8; break;
    case sint16: image.type = snorm16; break;
    case uint8: image.type = unorm8; break;
    case uint16: image.type = unorm16; break;
    default: break;
  }
  if ((sampler & gridsan_sampler_srgb) != 0 && image.type == unorm8 && image.order == ChannelOrder::rgba)
    image.order = ChannelOrder::srgba;
  return image;
}

TexelPosition texel_position(const ImageLayout& image, const std::array<std::int32_t, 4>& coordinates) {
  switch (image.shape) {
    case ImageShape::line:
    case ImageShape::line_buffer: return {coordinates[0], 0, 0};
    case ImageShape::line_array: return {coordinates[0], 0, coordinates[1]};
    case ImageShape::plane: return {coordinates[0], coordinates[1], 0};
    default: return {coordinates[0], coordinates[1], coordinates[2]};
  }
}

Taps sample_taps(const ImageLayout& image, std::uint32_t sampler,
                 const std::array<std::int32_t, 4>& coordinates) {
  const std::uint32_t z_mode =
      is_array(image.shape) ? std::uint32_t{gridsan_sampler_clamp_to_edge} : address_mode(sampler, 2);
  const TexelPosition size = extent(image);
  const TexelPosition at = texel_position(image, coordinates);
  return single_tap({address(at[0], size[0], address_mode(sampler, 0)),
                     address(at[1], size[1], address_mode(sampler, 1)), address(at[2], size[2], z_mode)});
}

Taps sample_taps(const ImageLayout& image, std::uint32_t sampler, const std::array<float, 4>& coordinates) {
  const bool filters =
      (sampler & gridsan_sampler_linear) != 0 && class_of(image.type) == ChannelClass::floating;
  const TexelPosition size = extent(image);
  const std::size_t axes = sampled_axes(image.shape);

  Taps taps = single_tap({0, 0, 0});
  if (is_array(image.shape)) {
    const std::int64_t layer = std::llrint(bounded(coordinates[axes]));
    taps.taps[0].position[2] = address(layer, size[2], gridsan_sampler_clamp_to_edge);
  }
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const float at = unnormalize(coordinates[axis], axis, size[axis], sampler);
    if (filters)
      filter_axis(taps, axis, at, size[axis], sampler);
    else
      taps.taps[0].position[axis] = address(floor_of(at), size[axis], address_mode(sampler, axis));
  }
  return taps;
}

}  // namespace gridsan
