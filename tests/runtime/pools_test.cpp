#include "runtime/pools.hpp"

#include <array>
#include <random>

#include "device_test.hpp"
#include "engine/pool_marks.hpp"

namespace gridsan {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::size_t painted_bytes = 64;
using Painting = std::array<const PoolPart*, painted_bytes + 1>;

void expect_same(const PoolMarks& marks, const Storage& storage, const Painting& painting) {
  for (std::size_t byte = 0; byte < painted_bytes; ++byte) {
    const PoolStretch stretch = marks.at(&storage, byte);
    ASSERT_EQ(stretch.part, painting[byte]);
    ASSERT_EQ(stretch.begin == byte, byte == 0 || painting[byte - 1] != painting[byte]);
    ASSERT_EQ(stretch.end == byte + 1, painting[byte + 1] != painting[byte]);
  }
}

TEST(PoolMarks, AgreeWithAnArrayAndLeaveTheirCopiesAlone) {
  const std::array storages{Storage(painted_bytes), Storage(painted_bytes)};
  const std::array<std::shared_ptr<const PoolPart>, 3> parts{nullptr, std::make_shared<PoolPart>(),
                                                             std::make_shared<PoolPart>()};
  std::vector<std::pair<PoolMarks, std::array<Painting, 2>>> history(1);
  std::minstd_rand random(testing::UnitTest::GetInstance()->random_seed());
  for (int step = 0; step < 500; ++step) {
    auto [marks, paintings] = history.back();
    const std::size_t which = random() % 2;
    const std::size_t begin = random() % painted_bytes;
    const std::size_t end = std::min(begin + 1 + random() % 12, painted_bytes);
    const auto& part = parts[random() % parts.size()];
    marks.assign(&storages[which], begin, end, part);
    std::fill(&paintings[which][begin], &paintings[which][end], part.get());
    history.emplace_back(marks, paintings);
  }
  for (const auto& [marks, paintings] : history)
    for (const std::size_t which : {0, 1}) expect_same(marks, storages[which], paintings[which]);

  for (const Storage& storage : storages) history.back().first.assign(&storage, 0, painted_bytes, nullptr);
  EXPECT_TRUE(history.back().first.empty());
}

class Pool : public DeviceTest {
 protected:
  Pools& pools = device.pools();
  Pools::Number pool = pools.create({.memory = buffer, .size = 1000}, at_line(2)).value();
};

TEST_F(Pool, AFillIsCutToItsBlockAndNamesTheMark) {
  pools.hand_out(pool, {0}, 8, at_line(3));
  pools.hand_out(pool, {8}, 8, at_line(4));
  fill(*queue, 4, 8, 1);
  ASSERT_THAT(kinds(), ElementsAre("out-of-bounds"));
  EXPECT_EQ(findings()[0].message,
            "fill: the destination takes 8 bytes from offset 4, in a pool's block of 8 bytes");
  EXPECT_EQ(findings()[0].related.at(0).location.line, 3U);
  EXPECT_TRUE(buffer->storage->is_defined(4, 4));
  EXPECT_FALSE(buffer->storage->is_defined(8, 1));
}

TEST_F(Pool, ABlockBecomesUnwrittenOnlyAfterTheWorkOnItsOldSelf) {
  pools.hand_out(pool, {0}, 8, {});
  const auto gate = device.create_host_event({});
  fill(*queue, 0, 8, 1, {gate});
  pools.take_back(pool, {0}, {});
  pools.hand_out(pool, {0}, 4, {});
  fill(*queue, 0, 2, 2);
  gate->finish(Event::Status::complete);
  EXPECT_TRUE(buffer->storage->is_defined(0, 2));
  EXPECT_FALSE(buffer->storage->is_defined(2, 1));
  EXPECT_THAT(kinds(), IsEmpty());
}

TEST_F(Pool, ABlockThatGoesToAnotherQueueTooSoonIsARace) {
  const auto other = device.create_queue(QueueOrder::in_order);
  pools.hand_out(pool, {0}, 8, {});
  fill(*queue, 0, 8, 1);
  pools.take_back(pool, {0}, {});
  pools.hand_out(pool, {0}, 8, {});
  fill(*other, 0, 8, 2);
  EXPECT_THAT(kinds(), ElementsAre("data-race"));
}

TEST_F(Pool, APauseOfANestedPoolLeavesItsHolderChecked) {
  pools.hand_out(pool, {0}, 100, {});
  const Pools::Number inner = pools.create({.memory = buffer, .size = 50}, {}).value();
  pools.pause(inner);
  fill(*queue, 10, 90, 1);
  EXPECT_THAT(kinds(), IsEmpty());
  pools.pause(pool);
  fill(*queue, 10, 500, 1);
  EXPECT_THAT(kinds(), IsEmpty());
  pools.resume(pool, {});
  fill(*queue, 10, 91, 1);
  EXPECT_THAT(kinds(), ElementsAre("out-of-bounds"));
}

}  // namespace
}  // namespace gridsan
