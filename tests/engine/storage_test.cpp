#include "engine/storage.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "engine/address_space.hpp"

namespace gridsan {
namespace {

TEST(Storage, FollowsDefinednessThroughWritesAndCopies) {
  constexpr std::size_t size = 700;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::array<Storage, 2> storages{Storage(size), Storage(size)};
    std::array<std::vector<int>, 2> defined{std::vector<int>(size), std::vector<int>(size)};
    for (int step = 0; step < 20; ++step) {
      const std::size_t one = random() % 2;
      const std::size_t other = random() % 2;
      const std::size_t count = random() % 8 == 0 ? size : random() % size;
      const std::size_t from = random() % (size - count + 1);
      const std::size_t to = random() % (size - count + 1);
      const std::vector<int> moved(defined.at(other).begin() + from,
                                   defined.at(other).begin() + from + count);
      ASSERT_EQ(storages.at(other).is_defined(from, count), std::ranges::count(moved, 0) == 0)
          << "seed " << seed;
      if (random() % 3 == 0) {
        storages.at(one).mark_defined(to, count);
        std::fill_n(defined.at(one).begin() + to, count, 1);
      } else {
        storages.at(one).copy_from(storages.at(other), from, to, count);
        std::ranges::copy(moved, defined.at(one).begin() + to);
      }
    }
  }
}

TEST(AddressSpace, FindsAnObjectFromFarOutsideIt) {
  AddressSpace memory;
  const auto first = memory.add({.storage = std::make_shared<Storage>(16), .size = 16});
  const auto second = memory.add({.storage = std::make_shared<Storage>(16), .size = 16});
  constexpr std::uint64_t far = std::uint64_t{1} << 38;
  EXPECT_EQ(memory.find(first->address + far), first);
  EXPECT_EQ(memory.find(second->address - far), second);
  EXPECT_EQ(memory.find(0), nullptr);
}

TEST(AddressSpace, RemembersWhatWasFreed) {
  AddressSpace memory;
  const auto object = memory.add({.storage = std::make_shared<Storage>(16), .size = 16});
  memory.retire(*object, [] { return Location{.file = "host.c", .line = 7}; });
  const auto record = memory.find(object->address + 4);
  ASSERT_NE(record, nullptr);
  EXPECT_EQ(record->storage, nullptr);
  EXPECT_EQ(record->freed()->line, 7);
  EXPECT_NE(memory.add({.storage = std::make_shared<Storage>(16), .size = 16})->address, object->address);
}

}  // namespace
}  // namespace gridsan
