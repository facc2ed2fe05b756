#include "engine/streams.hpp"

#include <gtest/gtest.h>

namespace gridsan {
namespace {

TEST(Streams, EachThreadKeepsItsOwnLineAndManipulators) {
  Streams streams;
  const Streams::Value minus_one{.bits = 0xffffffff, .bytes = 4};
  EXPECT_EQ(streams.put({0, 0}, StreamItem::hex, {}), "");
  for (const std::uint32_t thread : {2, 1, 0})
    EXPECT_EQ(streams.put({thread, 0}, StreamItem::signed_integer, minus_one), "");
  EXPECT_EQ(streams.put({1, 0}, StreamItem::endl, {}), "-1\n");
  EXPECT_EQ(streams.close(), "ffffffff-1");
  EXPECT_TRUE(streams.is_unused());
}

}  // namespace
}  // namespace gridsan
