#include "engine/texel.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include "abi/intrinsics.h"

namespace gridsan {
namespace {

using enum ChannelOrder;
using enum ChannelType;
using testing::ElementsAre;
using Floats = std::array<float, 4>;
using Integers = std::array<std::int32_t, 4>;
using Weights = std::map<TexelPosition, float>;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <typename T>
std::array<T, 4> encoded(ChannelOrder order, ChannelType type, const auto& components) {
  std::array<T, 4> stored{};
  encode_texel({.order = order, .type = type}, std::bit_cast<Texel>(components),
               reinterpret_cast<std::byte*>(stored.data()));
  return stored;
}

template <typename T>
Texel decoded(ChannelOrder order, ChannelType type, const std::array<T, 4>& stored) {
  return decode_texel({.order = order, .type = type}, reinterpret_cast<const std::byte*>(stored.data()));
}

Floats floats(const Texel& texel) { return std::bit_cast<Floats>(texel); }

Weights weights(const Taps& taps) {
  Weights result;
  for (std::uint32_t index = 0; index < taps.count; ++index)
    result[taps.taps.at(index).position] += taps.taps.at(index).weight;
  return result;
}

Weights sample_line(std::uint32_t sampler, float x) {
  return weights(sample_taps({.shape = ImageShape::line, .width = 4}, sampler, Floats{x}));
}

Weights only(std::int64_t x, std::int64_t y = 0, std::int64_t z = 0) { return {{{x, y, z}, 1}}; }

TEST(Texel, NormalizedChannelsSaturateAndRoundToEven) {
  EXPECT_THAT(encoded<std::uint8_t>(rgba, unorm8, Floats{-1, 0.5F, infinity, not_a_number}),
              ElementsAre(0, 128, 255, 0));
  EXPECT_THAT(encoded<std::int16_t>(rgba, snorm16, Floats{-1, -0.5F, 2, -2}),
              ElementsAre(-32767, -16384, 32767, -32768));
  EXPECT_THAT(floats(decoded<std::int8_t>(rgba, snorm8, {-128, -127, 0, 127})), ElementsAre(-1, -1, 0, 1));
}

TEST(Texel, IntegersSaturateAndKeepTheirSign) {
  EXPECT_THAT(encoded<std::int8_t>(rgba, sint8, Integers{-200, -5, 5, 200}), ElementsAre(-128, -5, 5, 127));
  EXPECT_THAT(encoded<std::uint16_t>(rgba, uint16, Texel{0, 7, 70000, ~0U}), ElementsAre(0, 7, 65535, 65535));
  EXPECT_THAT(decoded<std::int16_t>(rg, sint16, {-2, 3}), ElementsAre(0xfffffffe, 3, 0, 1));
}

TEST(Texel, HalvesRoundToEven) {
  EXPECT_THAT(encoded<std::uint16_t>(rgba, float16, Floats{1 + 0x1p-11F, -2, 1e6F, 0x1p-24F}),
              ElementsAre(0x3c00, 0xc000, 0x7c00, 1));
  EXPECT_THAT(floats(decoded<std::uint16_t>(r, float16, {0x3800})), ElementsAre(0.5F, 0, 0, 1));
}

TEST(Texel, OrdersPlaceTheirChannels) {
  const std::map<ChannelOrder, Floats> expected{
      {r, {2, 0, 0, 1}},    {a, {0, 0, 0, 2}},    {ra, {2, 0, 0, 3}},        {bgra, {4, 3, 2, 5}},
      {argb, {3, 4, 5, 2}}, {abgr, {5, 4, 3, 2}}, {intensity, {2, 2, 2, 2}}, {luminance, {2, 2, 2, 1}}};
  for (const auto& [order, texel] : expected) {
    EXPECT_EQ(floats(decoded(order, float32, Floats{2, 3, 4, 5})), texel);
    Floats stored{2, 3, 4, 5};
    std::fill(stored.begin() + channel_count(order), stored.end(), 0);
    EXPECT_EQ(encoded<float>(order, float32, texel), stored);
  }
}

TEST(Texel, EveryByteSurvivesARoundTrip) {
  for (const ChannelOrder order : {rgba, srgba}) {
    for (unsigned value = 0; value < 256; ++value) {
      std::array<std::uint8_t, 4> stored{};
      stored.fill(value);
      EXPECT_EQ(encoded<std::uint8_t>(order, unorm8, decoded(order, unorm8, stored)), stored);
    }
  }
}

TEST(Texel, SrgbBendsColoursButNotAlpha) {
  const Floats texel = floats(decoded<std::uint8_t>(srgba, unorm8, {128, 0, 255, 51}));
  EXPECT_THAT(texel, ElementsAre(testing::FloatNear(0.21586F, 1e-5F), 0, 1, 0.2F));
}

TEST(Texel, TheBorderIsOpaqueOnlyWithoutAnAlphaChannel) {
  EXPECT_THAT(floats(border_texel({.order = r})), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(border_texel({.order = rg, .type = uint8}), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(border_texel({.order = intensity}), ElementsAre(0, 0, 0, 0));
}

TEST(Texel, ASamplerMayColourTheBorder) {
  constexpr std::uint32_t opaque = gridsan_sampler_opaque_border;
  EXPECT_THAT(floats(border_texel({.order = rgba}, opaque)), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(border_texel({.order = rgba, .type = uint8}, opaque | gridsan_sampler_white_border),
              ElementsAre(1, 1, 1, 1));
}

TEST(Sampler, AddressModes) {
  EXPECT_EQ(sample_line(gridsan_sampler_address_none, -0.25F), only(-1));
  EXPECT_EQ(sample_line(gridsan_sampler_clamp_to_edge, 9), only(3));
  EXPECT_EQ(sample_line(gridsan_sampler_clamp_to_border, 9), only(4));
  EXPECT_EQ(sample_line(gridsan_sampler_normalized | gridsan_sampler_repeat, -0.125F), only(3));
  EXPECT_EQ(sample_line(gridsan_sampler_normalized | gridsan_sampler_mirrored_repeat, -0.125F), only(0));
  EXPECT_EQ(sample_line(gridsan_sampler_normalized | gridsan_sampler_mirrored_repeat, 1), only(3));
  EXPECT_EQ(sample_line(gridsan_sampler_normalized | gridsan_sampler_mirrored_repeat, 1.375F), only(2));
  EXPECT_EQ(sample_line(gridsan_sampler_normalized | gridsan_sampler_mirror_once, -0.375F), only(1));
  EXPECT_EQ(sample_line(gridsan_sampler_normalized | gridsan_sampler_mirror_once, 1.375F), only(3));
}

TEST(Sampler, FiltersAtTheEdge) {
  constexpr std::uint32_t linear = gridsan_sampler_linear;
  EXPECT_EQ(sample_line(linear, 2.5F), only(2));
  EXPECT_EQ(sample_line(linear, 0.25F), only(0));
  EXPECT_EQ(sample_line(linear | gridsan_sampler_clamp_to_border, 0.25F),
            (Weights{{{-1, 0, 0}, 0.25F}, {{0, 0, 0}, 0.75F}}));
  EXPECT_EQ(sample_line(linear | gridsan_sampler_normalized | gridsan_sampler_repeat, 0),
            (Weights{{{3, 0, 0}, 0.5F}, {{0, 0, 0}, 0.5F}}));
  EXPECT_EQ(sample_line(linear | gridsan_sampler_normalized | gridsan_sampler_mirrored_repeat, 0), only(0));
}

TEST(Sampler, FiltersAVolumeOnEveryAxis) {
  const ImageLayout image{.shape = ImageShape::volume, .width = 2, .height = 2, .depth = 2};
  const Weights taps = weights(sample_taps(image, gridsan_sampler_linear, Floats{0.75F, 1, 1.25F}));
  EXPECT_EQ(taps.size(), 8U);
  EXPECT_EQ(taps.at({1, 0, 1}), 0.25F * 0.5F * 0.75F);
}

TEST(Sampler, LayersAreRoundedAndClampedButNeverFiltered) {
  const ImageLayout image{.shape = ImageShape::line_array, .width = 4, .depth = 5};
  EXPECT_EQ(weights(sample_taps(image, gridsan_sampler_linear, Floats{1.5F, 2.5F})), only(1, 0, 2));
  EXPECT_EQ(weights(sample_taps(image, 0, Integers{1, 9})), only(1, 0, 4));
  EXPECT_THAT(texel_position(image, {1, 9}), ElementsAre(1, 0, 9));
}

TEST(Sampler, EachAxisMayHaveItsOwnMode) {
  const std::uint32_t sampler = gridsan_sampler_mode_per_axis | gridsan_sampler_clamp_to_edge |
                                gridsan_sampler_clamp_to_border << gridsan_sampler_axis_shift;
  EXPECT_EQ(weights(sample_taps({.width = 4, .height = 2}, sampler, Floats{9, 9})), only(3, 2));
}

TEST(Sampler, CoarseWeightsHaveEightBits) {
  const std::uint32_t sampler = gridsan_sampler_linear | gridsan_sampler_coarse_weights;
  EXPECT_EQ(sample_line(sampler, 0.8F).at({1, 0, 0}), 77 / 256.0F);
  EXPECT_EQ(sample_line(sampler, 1.499F), only(1));
}

TEST(Sampler, OnlyNarrowIntegersAreReadAsFractions) {
  EXPECT_EQ(sampled_layout({.type = sint16}, gridsan_sampler_fractions).type, snorm16);
  EXPECT_EQ(sampled_layout({.type = uint32}, gridsan_sampler_fractions).type, uint32);
  EXPECT_EQ(sampled_layout({.type = uint8}, gridsan_sampler_fractions | gridsan_sampler_srgb).order, srgba);
  EXPECT_EQ(sampled_layout({.type = uint8}, 0).type, uint8);
}

TEST(Sampler, WildCoordinatesStayInsideUnlessThereIsABorder) {
  for (const std::uint32_t mode :
       {gridsan_sampler_clamp_to_edge, gridsan_sampler_repeat, gridsan_sampler_mirrored_repeat}) {
    for (const std::uint32_t filter : {gridsan_sampler_nearest, gridsan_sampler_linear}) {
      for (const float x : {not_a_number, infinity, -infinity, 1e30F, -1e-30F}) {
        float sum = 0;
        for (const auto& [position, weight] : sample_line(gridsan_sampler_normalized | mode | filter, x)) {
          EXPECT_THAT(position[0], testing::AnyOf(0, 1, 2, 3));
          sum += weight;
        }
        EXPECT_EQ(sum, 1);
      }
    }
  }
}

}  // namespace
}  // namespace gridsan
