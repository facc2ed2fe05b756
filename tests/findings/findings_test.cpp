#include <gmock/gmock.h>

#include "findings/checks.hpp"
#include "findings/collector.hpp"
#include "findings/json.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

Finding race(std::uint32_t line, Severity severity = Severity::error, std::string message = "a race") {
  return {.kind = Kind::data_race,
          .severity = severity,
          .message = std::move(message),
          .location = Location{.file = "k.cl", .line = line, .column = 3},
          .kernel = "k"};
}

std::vector<Finding> merged(const std::vector<Finding>& findings) {
  Collector collector;
  for (const Finding& finding : findings) collector.report(finding);
  return collector.results().findings;
}

TEST(Merging, CountsAddAndSweepsJoin) {
  Finding first = race(1);
  first.sweep = {{"N", {5}}};
  Finding second = race(1, Severity::error, "other words");
  second.sweep = {{"N", {2, 5}}};
  second.count = 10;
  const auto all = merged({first, second});
  ASSERT_EQ(all.size(), 1);
  EXPECT_EQ(all[0].count, 11);
  EXPECT_EQ(all[0].message, "a race");
  EXPECT_THAT(all[0].sweep.at("N"), ElementsAre(2, 5));
}

TEST(Merging, AnErrorSubsumesAWarning) {
  const Finding warning = race(1, Severity::warning, "mild");
  for (const auto& all : {merged({warning, race(1)}), merged({race(1), warning})}) {
    ASSERT_EQ(all.size(), 1);
    EXPECT_EQ(all[0].severity, Severity::error);
    EXPECT_EQ(all[0].message, "a race");
  }
}

TEST(Merging, KindKernelAndIdentityTellDefectsApart) {
  std::vector all(4, race(1));
  all[1].kind = Kind::uninitialized;
  all[2].kernel = "other";
  all[3].identity = "with line 9";
  EXPECT_EQ(merged(all).size(), 4);
  EXPECT_EQ(merged({race(0, Severity::error, "one"), race(0, Severity::error, "two")}).size(), 2);
}

TEST(Merging, OrdersBySeverityThenLine) {
  const auto all = merged(
      {race(1, Severity::warning, "c"), race(10, Severity::error, "b"), race(9, Severity::error, "a")});
  const auto says = [](const char* text) { return Field(&Finding::message, text); };
  EXPECT_THAT(all, ElementsAre(says("a"), says("b"), says("c")));
}

TEST(Checks, AreReadFromLeftToRight) {
  EXPECT_FALSE(parse_checks("-data-race").has(Kind::data_race));
  EXPECT_TRUE(parse_checks("-data-race").has(Kind::out_of_bounds));
  EXPECT_FALSE(parse_checks("default").has(Kind::leak));
  EXPECT_TRUE(parse_checks("-data-race, +leak").has(Kind::leak));
  EXPECT_TRUE(parse_checks("none").has(Kind::hang));
  EXPECT_EQ(parse_checks("data-race"), parse_checks("none,+data-race"));
  for (const char* list : {"none", "all", "default", "data-race", "-uninitialized,+leak"})
    EXPECT_EQ(parse_checks(format_checks(parse_checks(list))), parse_checks(list)) << list;
  for (const char* list : {"", "races", "-hang", "none,"})
    EXPECT_THROW(parse_checks(list), InputError) << list;
}

TEST(Json, KeepsEveryFieldAndEveryByte) {
  Finding finding = race(7, Severity::warning);
  for (int byte = 0; byte < 256; ++byte) finding.location->text += static_cast<char>(byte);
  finding.related = {{.location = {.file = "h\xf4te.c", .line = 2}, .message = "made here"}};
  finding.label = "label";
  finding.notes = {"one", "two"};
  finding.help = "help";
  finding.thread = ThreadId{.group = {1ULL << 63U, 2, 3}, .local = {4, 5, 6}};
  finding.identity = "identity";
  finding.sweep = {{"N", {-1, 2}}};
  finding.reproduce = "gridsan";
  const std::string json = finding_to_json(finding, JsonStrings::exact);
  const auto back = finding_from_json(json, JsonStrings::exact);
  ASSERT_TRUE(back);
  EXPECT_EQ(back->location, finding.location);
  EXPECT_EQ(back->thread->group, finding.thread->group);
  EXPECT_EQ(finding_to_json(*back, JsonStrings::exact), json);
  EXPECT_THAT(finding_to_json(finding, JsonStrings::readable), HasSubstr("hôte.c"));
}

TEST(Json, WritesNullForWhatIsAbsent) {
  const std::string json = finding_to_json({.message = "m"}, JsonStrings::readable);
  for (const char* part : {R"("kernel":null)", R"("location":null)", R"("thread":null)", R"("related":[])"})
    EXPECT_THAT(json, HasSubstr(part));
  for (const char* text : {"", "{}", "[1", R"({"kind":3})"})
    EXPECT_FALSE(finding_from_json(text, JsonStrings::readable));
}

}  // namespace
}  // namespace gridsan
