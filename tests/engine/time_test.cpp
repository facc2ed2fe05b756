#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <random>
#include <vector>

#include "engine/tick_clock.hpp"
#include "engine/tick_log.hpp"

namespace gridsan {
namespace {

TEST(TickClock, AgreesWithAPlainMap) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  std::vector<std::uint64_t> keys{0, 1, ~std::uint64_t{0}};
  while (keys.size() < 40) keys.push_back(random() >> random() % 64);
  std::vector<TickClock> clocks(6);
  std::vector<std::map<std::uint64_t, Tick>> maps(clocks.size());

  for (Tick step = 1; step < 5000; ++step) {
    const std::size_t one = random() % clocks.size();
    const std::size_t other = random() % clocks.size();
    const auto raise = [&](std::uint64_t key, Tick tick) { maps[one][key] = std::max(maps[one][key], tick); };
    if (step % 50 == 0) {
      clocks[one] = {};
      maps[one].clear();
    } else if (step % 4 == 0) {
      clocks[one].join(clocks[other]);
      for (const auto& [key, tick] : maps[other]) raise(key, tick);
    } else {
      const std::uint64_t key = keys[random() % keys.size()];
      const Tick tick = 1 + random() % step;
      clocks[one].raise(key, tick);
      raise(key, tick);
    }
    for (const std::uint64_t key : keys) ASSERT_EQ(clocks[one].at(key), maps[one][key]) << "step " << step;
  }
}

TEST(TickLog, RemembersWhoseEachTickWas) {
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  std::atomic<Tick> source = 1;
  std::deque<TickLog> logs;
  logs.emplace_back(source);
  logs.emplace_back(source);
  std::map<Tick, std::uint64_t> owners;
  for (std::uint64_t group = 0; group < 20000; ++group) {
    TickLog& log = logs[group / 300 % 2];
    for (int taken = random() % 16 == 0 ? 0 : 2; taken < 4; ++taken)
      ASSERT_TRUE(owners.emplace(log.take(group), group).second);
    // A group that was parked goes on.
    if (group % 300 == 200) owners.emplace(log.take(group - 100), group - 100);
  }

  for (const auto& [tick, group] : owners) {
    TickLog::Owner latest{0, 0};
    for (const TickLog& log : logs)
      if (const auto owner = log.owner_of(tick); owner && owner->stretch_start > latest.stretch_start)
        latest = *owner;
    ASSERT_EQ(latest.group, group) << "tick " << tick;
  }
}

TEST(Stamp, KeepsItsFieldsApart) {
  const Stamp stamp = Stamp(Stamp::tick_limit - 1, 4095, 65535).with(Stamp::many | Stamp::flag);
  EXPECT_EQ(stamp.tick(), Stamp::tick_limit - 1);
  EXPECT_EQ(stamp.thread(), 4095);
  EXPECT_EQ(stamp.site(), 65535);
  EXPECT_EQ(Stamp(5, 7, 65536).site(), 0);
  EXPECT_LT(Stamp(5, 4095, 65535).with(Stamp::many).bits(), Stamp::first_of(6));
}

}  // namespace
}  // namespace gridsan
