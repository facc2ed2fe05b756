#include "engine/stamp_codec.hpp"

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <random>
#include <vector>

namespace gridsan {
namespace {

constexpr Tick first_tick = 1000;
constexpr std::uint64_t floor = Stamp::first_of(first_tick);

using Stamps = std::array<Stamp, chunk_granules>;

Stamps made_by(const std::function<Stamp(std::uint32_t)>& stamp_of) {
  Stamps stamps;
  for (std::uint32_t index = 0; index < stamps.size(); ++index) stamps[index] = stamp_of(index);
  return stamps;
}

/// Sees that every stamp that matters comes back.
std::size_t packed_size(Stamps stamps) {
  std::vector<std::uint8_t> bytes(2 * sizeof stamps);
  std::span room(bytes);
  EXPECT_TRUE(pack_stamps(stamps, floor, room));
  Stamps unpacked;
  EXPECT_EQ(unpack_stamps(bytes.data(), unpacked), room.data());
  for (std::size_t index = 0; index < stamps.size(); ++index) {
    const std::uint64_t bits = stamps[index].bits();
    if (bits >= floor)
      EXPECT_EQ(unpacked[index].bits(), bits) << index;
    else
      EXPECT_LT(unpacked[index].bits(), floor) << index;
  }
  return bytes.size() - room.size();
}

TEST(StampCodec, PacksTheUsualPatternsTightly) {
  EXPECT_EQ(packed_size({}), 2);
  EXPECT_EQ(packed_size(made_by([](std::uint32_t index) { return Stamp(index + 1, index, 3); })), 2);
  EXPECT_LE(packed_size(made_by([](std::uint32_t index) { return Stamp(first_tick, index, 3); })), 20);
  const auto tiles = [](std::uint32_t index) { return Stamp(first_tick + index / 16, index % 16, 3); };
  EXPECT_LE(packed_size(made_by(tiles)), 60);
  const auto channels = [](std::uint32_t index) { return Stamp(first_tick, index / 3, 5 + index % 3); };
  EXPECT_LE(packed_size(made_by(channels)), 200);
}

TEST(StampCodec, LosesNothing) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937_64 random(seed);
    std::uint64_t bits = floor;
    std::uint64_t step = 0;
    packed_size(made_by([&](std::uint32_t) {
      if (random() % (1 + seed % 40) != 0) return Stamp(bits += step);
      step = std::array{random(), random() % 20, 0 - random() % 20}.at(random() % 3);
      return Stamp(
          bits = std::array{bits + step, floor, floor - 1, Stamp::flag, std::uint64_t{0}}.at(random() % 5));
    }));
  }
}

TEST(StampCodec, KeepsToItsRoom) {
  Stamps stamps = made_by([](std::uint32_t index) { return Stamp(first_tick + index * index, 0, 1); });
  std::vector<std::uint8_t> bytes(101, 7);
  std::span room = std::span(bytes).first(100);
  EXPECT_FALSE(pack_stamps(stamps, floor, room));
  EXPECT_EQ(bytes.back(), 7);
}

}  // namespace
}  // namespace gridsan
