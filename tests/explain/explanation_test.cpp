#include "explain/explanation.hpp"

#include <gtest/gtest.h>

#include "engine/access_cost.hpp"
#include "explain/prose.hpp"
#include "findings/json.hpp"
#include "findings/picture.hpp"

namespace gridsan {
namespace {

Question question_of(const ApiRules& api, Dim3 threads, Dim3 group_size, std::uint32_t dimensions = 1) {
  return {
      .api = api,
      .shape = {
          .dimensions = dimensions, .threads = threads, .group_size = group_size, .counts_threads = true}};
}

Explanation on(const std::string& device, const Question& question) {
  return explain(question, load_profile(device, question.api));
}

Sentences nearest(const std::string& device, const Question& question) {
  Sentences options;
  for (const LaunchShape& shape : on(device, question).nearest)
    options.push_back(option_words(shape, question.api));
  return options;
}

TEST(Split, AgreesWithCountingEachGroup) {
  for (const Dim3 threads : {Dim3{1, 1, 1}, Dim3{100, 7, 1}, Dim3{16, 6, 4}, Dim3{33, 10, 5}}) {
    const Split split = *on("apple-m1", question_of(metal_rules, threads, {8, 3, 2}, 3)).split;
    Split counted;
    for (std::uint64_t group = 0; group < split.groups; ++group) {
      const std::uint64_t size = volume(split.geometry.shape_of(position_in(split.geometry.groups(), group)));
      counted.short_groups += size < 48 ? 1 : 0;
      counted.subgroups += (size + 31) / 32;
    }
    EXPECT_EQ(split.short_groups, counted.short_groups);
    EXPECT_EQ(split.subgroups, counted.subgroups);
    EXPECT_EQ(split.idle_lanes, 32 * counted.subgroups - volume(threads));
  }
}

TEST(Nearest, RoundsTheGridOrChangesTheGroup) {
  EXPECT_EQ(nearest("generic-cl12", question_of(opencl_rules, {1000, 1, 1}, {64, 1, 1})),
            (Sentences{"--threads 1024 --group-size 64", "--threads 1000 --group-size 50",
                       "--threads 960 --group-size 64"}));
  EXPECT_EQ(nearest("a100", question_of(cuda_rules, {128, 128, 1}, {64, 64, 1}, 2)),
            Sentences{"--groups 4,4 --group-size 32,32"});
  EXPECT_EQ(nearest("apple-a10", question_of(metal_rules, {64, 1, 1}, {32, 1, 1})),
            Sentences{"--groups 2 --group-size 32"});
}

TEST(Nearest, FlattensAGridThatTheIdCannotTellOf) {
  Question question = question_of(metal_rules, {64, 16, 1}, {32, 1, 1}, 2);
  question.kernel.ids = {
      {.name = "id", .type_name = "uint", .attribute = "thread_position_in_grid", .components = 1}};
  EXPECT_EQ(nearest("apple-m1", question), Sentences{"--groups 32 --group-size 32"});
}

TEST(Nearest, HasNoneWhereNoShapeHelps) {
  Question question = question_of(cuda_rules, {64, 1, 1}, {64, 1, 1});
  question.needs.shared_bytes = 65536;
  EXPECT_EQ(on("a100", question).refusal->fault, LaunchFault::shared_memory);
  EXPECT_EQ(nearest("a100", question), Sentences{});
  question.opts_in_to_shared = true;
  EXPECT_EQ(on("a100", question).usage->occupancy.groups, 2 * 108);
}

TEST(Usage, TheCpuWinsASmallLaunchAndLosesALargeOne) {
  for (const std::uint64_t group : {32, 256, 1024}) {
    const auto usage = [&](std::uint64_t threads) {
      return *on("apple-m2-max", question_of(metal_rules, {threads, 1, 1}, {group, 1, 1})).usage;
    };
    EXPECT_EQ(usage(1024).units, 1024 / group);
    EXPECT_EQ(usage(1024).contest->winner, Contest::Winner::cpu);
    EXPECT_EQ(usage(1'000'000).waves, 9);
    EXPECT_EQ(usage(1'000'000).contest->winner, Contest::Winner::device);
  }
  // With one lane in 32 at work, it is no faster.
  EXPECT_EQ(on("apple-m2-max", question_of(metal_rules, {1'000'000, 1, 1}, {1, 1, 1})).usage->contest->winner,
            Contest::Winner::neither);
}

TEST(AccessCost, FollowsTheTextbook) {
  const auto strided = [](std::uint64_t start, std::uint64_t stride, std::uint32_t bytes, auto cost_of) {
    std::array<std::uint64_t, 32> addresses{};
    for (std::size_t lane = 0; lane < addresses.size(); ++lane) addresses.at(lane) = start + lane * stride;
    const AccessCost cost = cost_of({.active = 0xffffffff, .addresses = addresses, .bytes = bytes}, 32);
    return std::tuple(cost.actual, cost.least, cost.is_bad);
  };
  EXPECT_EQ(strided(0, 4, 4, cost_in_banks), std::tuple(1, 1, false));
  EXPECT_EQ(strided(0, 0, 4, cost_in_banks), std::tuple(1, 1, false));
  EXPECT_EQ(strided(0, 1, 1, cost_in_banks), std::tuple(1, 1, false));
  EXPECT_EQ(strided(0, 8, 4, cost_in_banks), std::tuple(2, 1, true));
  EXPECT_EQ(strided(0, 128, 4, cost_in_banks), std::tuple(32, 1, true));
  EXPECT_EQ(strided(0, 132, 4, cost_in_banks), std::tuple(1, 1, false));
  EXPECT_EQ(strided(0, 16, 16, cost_in_banks), std::tuple(4, 4, false));

  EXPECT_EQ(strided(0, 4, 4, cost_in_segments), std::tuple(4, 4, false));
  EXPECT_EQ(strided(4, 4, 4, cost_in_segments), std::tuple(5, 4, false));
  EXPECT_EQ(strided(0, 0, 4, cost_in_segments), std::tuple(1, 1, false));
  EXPECT_EQ(strided(0, 8, 4, cost_in_segments), std::tuple(8, 4, true));
  EXPECT_EQ(strided(0, 4096, 4, cost_in_segments), std::tuple(32, 4, true));
}

TEST(Picture, KeepsTheFirstGroupOfEachTileWhoeverRanIt) {
  const Dim3 groups{1'000'000, 1, 1};
  Finding finding{.kind = Kind::out_of_bounds};
  Picture& picture = own_picture(finding);
  picture.threads = groups;
  picture.faults = FaultMap(groups);
  add_thread(*picture.faults.add(9, 1), 3);
  EXPECT_EQ(picture.faults.add(10, 1), nullptr);
  FaultMap other(groups);
  add_thread(*other.add(7, 2), 5);
  other.add(999'999, 1);
  picture.faults.absorb(other);

  const std::string json = finding_to_json(finding, JsonStrings::exact);
  EXPECT_NE(json.find(R"("faults":{"tile":[4096,1],"tiles":[[7,4,"02"],[999999,1,""]]})"), std::string::npos)
      << json;
  EXPECT_EQ(finding_to_json(*finding_from_json(json, JsonStrings::exact), JsonStrings::exact), json);
}

}  // namespace
}  // namespace gridsan
