#include "findings/journal.hpp"

#include <sys/wait.h>

#include <cstdlib>

#include "../support/scratch_file.hpp"
#include "findings/collector.hpp"

namespace gridsan {
namespace {

Finding overrun() { return {.kind = Kind::out_of_bounds, .message = "past the end", .count = 2}; }

Results replayed(const ScratchFile& file) {
  Collector collector;
  replay_journal(file.path(), collector);
  return collector.results();
}

TEST(Journal, RepeatsAreShort) {
  const ScratchFile file("journal", "");
  Journal journal(file.path());
  for (int launch = 0; launch < 10000; ++launch) {
    journal.count_launch();
    journal.report(overrun());
  }
  const Results results = replayed(file);
  EXPECT_EQ(results.launches, 10000);
  ASSERT_EQ(results.findings.size(), 1);
  EXPECT_EQ(results.findings[0].count, 20000);
  EXPECT_LT(read_file(file.path()).size(), 10000 * 25);
}

TEST(Journal, KeepsEachValueOfARepeat) {
  const ScratchFile file("journal", "");
  Journal journal(file.path());
  for (const std::int64_t width : {512, 256, 512})
    journal.report({.kind = Kind::driver_hazard, .values = {{"width", {width}}}});
  const Results results = replayed(file);
  ASSERT_EQ(results.findings.size(), 1);
  EXPECT_EQ(results.findings[0].count, 3);
  EXPECT_EQ(results.findings[0].values.at("width"), (std::vector<std::int64_t>{256, 512}));
}

TEST(Journal, OutlivesAChildThatClosesItsFilesAndDies) {
  const ScratchFile file("journal", "");
  Journal journal(file.path());
  journal.report(overrun());
  if (fork() == 0) {
    closefrom(3);
    journal.report(overrun());
    journal.count_launch();
    std::_Exit(0);
  }
  wait(nullptr);
  const Results results = replayed(file);
  EXPECT_EQ(results.launches, 1);
  ASSERT_EQ(results.findings.size(), 1);
  EXPECT_EQ(results.findings[0].count, 4);
}

TEST(Journal, KnowsItsWriters) {
  const ScratchFile file("journal", "");
  {
    const Journal journal(file.path());
    EXPECT_TRUE(has_writers(file.path()));
  }
  EXPECT_FALSE(has_writers(file.path()));
}

TEST(Journal, DamageIsNoSilentPass) {
  EXPECT_FALSE(replayed(ScratchFile("journal", "L\nF 12 {\"kind\":")).is_all_checked());
  EXPECT_FALSE(replayed(ScratchFile("journal", "R 12 1\n")).is_all_checked());
}

}  // namespace
}  // namespace gridsan
