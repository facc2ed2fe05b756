#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "report/json_report.hpp"
#include "report/merge.hpp"
#include "report/summarize.hpp"
#include "report/sweep_pattern.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Value = std::int64_t;

SweepAxis axis(const char* name, Value from, Value to, Value step = 1) {
  SweepAxis result{.name = name};
  for (Value value = from; value <= to; value += step) result.values.push_back(value);
  return result;
}

/// `is_inside` gets the values in the order of the axes, and then zeros.
std::string pattern(const std::vector<SweepAxis>& axes, bool (*is_inside)(Value, Value, Value)) {
  std::vector<Membership> members;
  for (std::size_t index = 0; index < count_points(axes); ++index) {
    SweepPoint point = point_at(axes, index);
    const auto value = [&](std::size_t place) { return place < axes.size() ? point[axes[place].name] : 0; };
    members.push_back(is_inside(value(0), value(1), value(2)) ? Membership::inside : Membership::outside);
  }
  return describe_members(axes, members);
}

#define WHERE(test) [](Value n, [[maybe_unused]] Value m, [[maybe_unused]] Value k) -> bool { return test; }

TEST(SweepPattern, OneName) {
  const std::vector axes{axis("N", 1, 1999)};
  EXPECT_EQ(pattern(axes, WHERE(n % 64 != 0)), "when N is not a multiple of 64");
  EXPECT_EQ(pattern(axes, WHERE(n % 100 != 0)), "when N is not a multiple of 100");
  EXPECT_EQ(pattern(axes, WHERE(n % 256 == 0)), "when N is a multiple of 256");
  EXPECT_EQ(pattern(axes, WHERE(n > 1024)), "for N > 1024");
  EXPECT_EQ(pattern(axes, WHERE(n < 32)), "for N < 32");
  EXPECT_EQ(pattern(axes, WHERE(n == 37)), "for N = 37");
  EXPECT_EQ(pattern(axes, WHERE(n != 37)), "for N != 37");
  EXPECT_EQ(pattern(axes, WHERE(n % 2 == 1)), "when N is odd");
  EXPECT_EQ(pattern(axes, WHERE(n % 64 == 1)), "when N % 64 = 1");
  EXPECT_EQ(pattern(axes, WHERE(n % 64 > 32)), "when N % 64 is from 33 to 63");
  EXPECT_EQ(pattern(axes, WHERE((n & (n - 1)) != 0)), "when N is not a power of two");
  EXPECT_EQ(pattern(axes, WHERE(n > 0)), "for every value");
}

TEST(SweepPattern, TwoConditions) {
  const std::vector axes{axis("N", 1, 1999)};
  EXPECT_EQ(pattern(axes, WHERE(n > 1024 || n % 64 != 0)), "when N is not a multiple of 64 or N > 1024");
  EXPECT_EQ(pattern(axes, WHERE(n > 100 && n % 64 != 0)), "when N > 100 and N is not a multiple of 64");
  EXPECT_EQ(pattern(axes, WHERE(n > 100 && n <= 200)), "when N < 201 and N > 100");
}

TEST(SweepPattern, SparseValues) {
  EXPECT_EQ(pattern({axis("N", 64, 4096, 64)}, WHERE(n > 1024)), "for N > 1024");
  EXPECT_EQ(pattern({axis("N", 1, 100)}, WHERE(n % 64 != 0)), "when N is not a multiple of 64");
  EXPECT_EQ(pattern({axis("N", -8, 8)}, WHERE(n % 4 != 0)), "when N is not a multiple of 4");
  EXPECT_EQ(pattern({{"N", {INT64_MAX, INT64_MIN, 0}}}, WHERE(n > 0)), "for N > 0");
}

TEST(SweepPattern, WhatHasNoRuleIsListed) {
  const std::vector axes{axis("N", 1, 100)};
  EXPECT_EQ(pattern(axes, WHERE(n == 7 || n == 14)), "for N = 7, 14");
  EXPECT_EQ(pattern(axes, WHERE(n == 3 || (n >= 10 && n <= 20) || n == 71)), "for N = 3, 10..20, 71");
  EXPECT_EQ(pattern({axis("N", 1, 9), axis("M", 1, 9)}, WHERE(n * 10 + m == 27 || n * 10 + m == 63)),
            "for M = 7, N = 2; M = 3, N = 6");
}

TEST(SweepPattern, SeveralNames) {
  const std::vector axes{axis("N", 1, 70), axis("M", 1, 40)};
  EXPECT_EQ(pattern(axes, WHERE(n % 16 != 0)), "when N is not a multiple of 16");
  EXPECT_EQ(pattern(axes, WHERE(n > m)), "when N > M");
  EXPECT_EQ(pattern(axes, WHERE(n != m)), "when N != M");
  EXPECT_EQ(pattern(axes, WHERE(n % m != 0)), "when N is not a multiple of M");
  EXPECT_EQ(pattern(axes, WHERE(n * m > 1024)), "for N * M > 1024");
  EXPECT_EQ(pattern(axes, WHERE(n > 8 * m)), "when N > 8 * M");
  EXPECT_EQ(pattern(axes, WHERE(n % 16 != 0 || m % 8 != 0)),
            "when N is not a multiple of 16 or M is not a multiple of 8");
  EXPECT_EQ(pattern({axis("N", 1, 50), axis("G", 1, 6), axis("S", 2, 9)}, WHERE(n > m * k)),
            "when N > G * S");
}

TEST(SweepPattern, ChanceGetsNoRule) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same values on every run.
  const std::vector axes{axis("N", 1, 200)};
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<Membership> members(200);
    for (Membership& member : members) member = random() % 4 == 0 ? Membership::inside : Membership::outside;
    EXPECT_EQ(find_rule(axes, members), std::nullopt);
  }
}

/// A part of a sweep that goes down from 12, and fails unless N is a multiple of 4.
NamedReport shard(std::size_t number, std::size_t count) {
  SweepReport sweep{.axes = {axis("N", 1, 12)},
                    .shard = {number, count},
                    .outcomes = std::vector<Outcome>(12),
                    .command = "sweep"};
  std::ranges::reverse(sweep.axes[0].values);
  FindingSet findings;
  for (std::size_t nth = 0; nth < sweep.shard.share_of(12); ++nth) {
    const std::size_t index = sweep.shard.index_of(nth);
    const Value n = sweep.axes[0].values[index];
    sweep.outcomes[index] = n % 4 == 0 ? Outcome::passed : Outcome::failed;
    if (n % 4 != 0) {
      findings.add({.kind = Kind::hang,
                    .message = std::to_string(n),
                    .identity = "one",
                    .sweep = {{"N", {n}}},
                    .point = {{"N", n}},
                    .reproduce = "again " + std::to_string(n)});
    }
  }
  Report report{.results = {findings.sorted(), sweep.shard.share_of(12)}, .sweep = sweep};
  summarize(report);
  return {std::to_string(number) + ".json", parse_json_report(render_json(report), "")};
}

Report merged(std::vector<NamedReport> reports) {
  Report report = merge_reports(std::move(reports));
  summarize(report);
  return report;
}

TEST(Merge, ShardsInAnyOrderGiveTheWhole) {
  const Report whole = shard(1, 1).report;
  EXPECT_EQ(whole.sweep->pattern, "fails when N is not a multiple of 4");
  EXPECT_EQ(whole.sweep->reproduce, "again 1");
  EXPECT_EQ(render_json(merged({shard(5, 5), shard(1, 5), shard(3, 5), shard(2, 5), shard(4, 5)})),
            render_json(whole));
  EXPECT_EQ(render_json(merged({{"part", merged({shard(1, 3), shard(3, 3)})}, shard(2, 3)})),
            render_json(whole));
}

TEST(Merge, MissingAndRepeatedShards) {
  const Report report = merged({shard(1, 4), shard(3, 4)});
  EXPECT_FALSE(report.results.is_all_checked());
  EXPECT_EQ(report.results.findings.back().message,
            "no report has run 6 of the sweep's 12 values: shards 2, 4 of 4 are missing");
  EXPECT_THAT(
      [] { merged({shard(1, 2), shard(2, 2), shard(2, 4)}); },
      ThrowsMessage<InputError>(HasSubstr("(shard 2/2) and `2.json` (shard 2/4) have both run N = 11")));
}

TEST(Merge, WhatIsNoReportIsRefused) {
  std::string short_sweep = render_json(shard(1, 1).report);
  short_sweep.erase(short_sweep.find("PFFF"), 1);
  for (const std::string& text :
       {std::string("[]"), std::string(R"({"schema": 2})"), std::string(100000, '['),
        std::string(R"({"schema": 1, "findings": [1]})"), short_sweep})
    EXPECT_THAT([&] { parse_json_report(text, "a.json"); },
                ThrowsMessage<InputError>(HasSubstr("`a.json` is no report")));
}

}  // namespace
}  // namespace gridsan
