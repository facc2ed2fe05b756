// No race and no atomic update may be lost between workers that run at once.
#include <gtest/gtest.h>

#include "rig.hpp"

namespace gridsan::test {
namespace {

constexpr std::uint64_t groups = 4096;
constexpr std::uint64_t group_size = 128;
constexpr std::uint64_t threads = groups * group_size;

class Workers : public testing::TestWithParam<unsigned> {};

TEST_P(Workers, FindEachRaceOnce) {
  // An odd factor scatters the threads, so that every word has two writers, of different groups.
  Rig rig(R"(kernel void collide(global uint* data) {
    const uint me = get_global_id(0);
    data[(me * 40503u) % (get_global_size(0) / 2)] = me + 1;
  })",
          {}, GetParam());
  const std::vector<Finding> findings = rig.launch(groups, group_size, {rig.zeros(2 * threads)});
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings.front().kind, Kind::data_race);
  EXPECT_EQ(findings.front().count, threads / 2);
}

TEST_P(Workers, LoseNoAtomicUpdate) {
  Rig rig("kernel void count(global uint* bins) { atomic_inc(bins + get_global_id(0) % 2); }", {},
          GetParam());
  const Memory bins = rig.zeros(8);
  EXPECT_TRUE(rig.launch(groups, group_size, {bins}).empty());
  std::array<std::uint32_t, 2> counts{};
  std::memcpy(counts.data(), bins->storage->data(), sizeof counts);
  EXPECT_EQ(counts[0], threads / 2);
  EXPECT_EQ(counts[1], threads / 2);
}

TEST_P(Workers, PassDataAlongAChainOfGroups) {
  Rig rig(R"(kernel void chain(global uint* sums, global atomic_uint* ready) {
    const size_t me = get_group_id(0);
    if (me > 0) while (!atomic_load(ready + me - 1)) {}
    sums[me] = me > 0 ? sums[me - 1] + 1 : 1;
    atomic_store(ready + me, 1);
  })",
          {}, GetParam());
  const Memory sums = rig.zeros(4 * groups);
  EXPECT_TRUE(rig.launch(groups, 1, {sums, rig.zeros(4 * groups)}).empty());
  std::uint32_t last = 0;
  std::memcpy(&last, sums->storage->data() + 4 * (groups - 1), sizeof last);
  EXPECT_EQ(last, groups);
}

INSTANTIATE_TEST_SUITE_P(Counts, Workers, testing::Values(1, 2, 5));

}  // namespace
}  // namespace gridsan::test
