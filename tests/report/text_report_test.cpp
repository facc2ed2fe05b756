#include "report/text_report.hpp"

#include <gmock/gmock.h>

#include "../support/scratch_file.hpp"
#include "report/extent.hpp"
#include "report/sweep_pattern.hpp"

namespace gridsan {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string render(const Finding& finding, Style style = {}) {
  SourceFiles files;
  return render_finding(finding, style, files);
}

/// A finding at the first `what` in a line.
Finding finding_at(const std::string& line, std::string_view what) {
  const auto column = static_cast<std::uint32_t>(line.find(what) + 1);
  return {.message = "m",
          .location = Location{.file = "<program 1>", .line = 1, .column = column, .text = line}};
}

std::string underlined(const std::string& line, std::string_view from) {
  const std::size_t start = line.find(from);
  return line.substr(start, expression_end(line, start) - start);
}

TEST(Extent, CoversAnOperandOrAToken) {
  EXPECT_EQ(underlined("x = in[f(i)].y + 1;", "in"), "in[f(i)].y");
  EXPECT_EQ(underlined("x = p->next->v;", "p"), "p->next->v");
  EXPECT_EQ(underlined(R"x(printf(")\"%d", a); b();)x", "printf"), R"x(printf(")\"%d", a))x");
  EXPECT_EQ(underlined("out[i] <<= 2;", "<"), "<<=");
  EXPECT_EQ(underlined("a = b / c;", "/"), "/");
  EXPECT_EQ(underlined("a = b*c;", "*"), "*");
  EXPECT_EQ(underlined("a = b - c;", "-"), "-");
  EXPECT_EQ(underlined("a = *(p + 1) + 2;", "*"), "*(p + 1)");
  EXPECT_EQ(underlined("a[i]++;", "+"), "++");
  EXPECT_EQ(underlined("if (c) return;", "return"), "return");
  EXPECT_EQ(underlined("while (c) {", "while"), "while");
  EXPECT_EQ(underlined("call(a, b,", "call"), "call(a, b,");
}

TEST(TextReport, AWholeFinding) {
  const Finding finding{
      .kind = Kind::barrier_divergence,
      .message = "24 of 256 threads never reach this barrier",
      .location =
          Location{.file = "sum.cl", .line = 10, .column = 3, .text = "  barrier(CLK_LOCAL_MEM_FENCE);"},
      .label = "threads 0 to 231 wait here",
      .related = {{{.file = "host.c", .line = 4, .column = 1, .text = "launch(q);"}, "launched here"},
                  {{.file = "sum.cl", .line = 5, .column = 15, .text = "  if (i >= n) return;"},
                   "the rest left"},
                  {{.file = "a.out"}, "allocated here"}},
      .notes = {"OpenCL needs the whole group at a barrier. A device that counts 256 arrivals hangs here; "
                "one that "
                "discounts finished threads goes on"},
      .help = "keep every thread running",
      .kernel = "sum",
      .thread = ThreadId{.group = {3, 1, 0}},
      .count = 2,
      .sweep = {{"N", {1, 2, 3, 9}}},
      .reproduce = "gridsan launch sum.cl"};
  EXPECT_EQ(render(finding), R"(error[barrier-divergence]: 24 of 256 threads never reach this barrier
  --> sum.cl:10:3
   |
 5 |   if (i >= n) return;
   |               ------ the rest left
...
10 |   barrier(CLK_LOCAL_MEM_FENCE);
   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ threads 0 to 231 wait here
   |
  ::: host.c:4:1
   |
 4 | launch(q);
   | --------- launched here
   |
   = note: a.out: allocated here
   = note: in kernel `sum`, thread (0, 0) of group (3, 1); hit 2 times in all
   = note: found for N = 1..3, 9
   = note: OpenCL needs the whole group at a barrier. A device that counts 256 arrivals hangs here;
           one that discounts finished threads goes on
help: keep every thread running
   = reproduce: gridsan launch sum.cl

)");
}

TEST(TextReport, ReadsHostLinesAndThoseBetweenFromDisk) {
  const ScratchFile file("host.c", "a();\r\nb();\r\nc();");
  const Finding finding{.location = Location{.file = file.path(), .line = 3, .column = 1},
                        .related = {{{.file = file.path(), .line = 1}, "first"}}};
  EXPECT_THAT(render(finding), HasSubstr("1 | a();\n  | ---- first\n2 | b();\n3 | c();\n  | ^^^\n"));
}

TEST(TextReport, CaretsFollowTabsAndWideCharacters) {
  EXPECT_THAT(render(finding_at("\t/*漢é*/\tx[0];", "x")),
              HasSubstr("1 |     /*漢é*/ x[0];\n  |             ^^^^\n"));
  EXPECT_THAT(render(finding_at("/*\xe9\x1b*/x", "x")), HasSubstr("1 | /*é\ufffd*/x\n  |       ^\n"));
}

TEST(TextReport, LongLinesAreCutAroundTheMark) {
  const std::string filler(5000, ';');
  const std::string text = render(finding_at(filler + "here()" + filler, "here"));
  EXPECT_THAT(text, HasSubstr("| ..." + std::string(40, ';') + "here();"));
  EXPECT_THAT(text, HasSubstr("| " + std::string(43, ' ') + "^^^^^^\n"));
  EXPECT_LT(text.size(), 400);
}

TEST(TextReport, AColumnPastTheEnd) {
  Finding finding = finding_at("ab", "a");
  finding.location->column = 900;
  EXPECT_THAT(render(finding), HasSubstr("1 | ab\n  |   ^\n"));
}

TEST(TextReport, ColourOnlyOnRequest) {
  EXPECT_THAT(render(finding_at("x", "x"), {.colour = true}), HasSubstr("\x1b[1;32m^\x1b[0m"));
  EXPECT_THAT(render(finding_at("x", "x")), Not(HasSubstr("\x1b")));
}

TEST(TextReport, SweepValues) {
  using Values = std::vector<std::int64_t>;
  EXPECT_EQ(render_values(Values{-1, 0, 1, 5, 64, 128, 192}), "-1..1, 5, 64..192:64");
  EXPECT_EQ(render_values(Values{1, 2, 4, 8, 16, 32, 64, 128}), "1, 2, 4, 8, ..., 128 (8 values)");
}

TEST(TextReport, Summary) {
  EXPECT_EQ(render_text({}, {}), "gridsan: no errors; no kernel was launched\n");
  const Results results{.findings = {{.kind = Kind::hang}, {.kind = Kind::leak}, {}}, .launches = 2};
  EXPECT_THAT(
      render_text({.results = results}, {}),
      testing::EndsWith("gridsan: 1 error and 1 warning in 2 launches; not everything was checked\n"));
}

}  // namespace
}  // namespace gridsan
