#include "findings/suppressions.hpp"

#include <gmock/gmock.h>

#include "findings/name_patterns.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

using testing::HasSubstr;

const Finding race{.kind = Kind::data_race,
                   .message = "two\nlines",
                   .location = Location{.file = "src/my [old] sums.cu", .line = 7},
                   .kernel = "sums::reduce<float*, 256>"};

bool suppresses(const std::string& text, const Finding& finding = race) {
  Suppressions suppressions;
  suppressions.parse(text, "known.txt");
  return suppressions.match(finding);
}

TEST(Suppressions, MatchByKindKernelFileAndLine) {
  for (const char* text : {"data-race", "*", "* kernel=reduce", "data-race kernel=sums::* file=*.cu line=7",
                           "\xef\xbb\xbf# known\r\n\r\n\tData-Race file='my [old] sums.cu' # why\r\n"})
    EXPECT_TRUE(suppresses(text)) << text;
  for (const char* text : {"", "hang", "* kernel=red", "* file=sums.cu", "* line=8"})
    EXPECT_FALSE(suppresses(text)) << text;
}

TEST(Suppressions, WhatWasNotCheckedMustBeNamed) {
  EXPECT_FALSE(suppresses("*", {.kind = Kind::unsupported}));
  EXPECT_TRUE(suppresses("unsupported", {.kind = Kind::unsupported}));
}

TEST(Suppressions, GeneratedOnesMatchOnlyTheirOwn) {
  const std::string text = write_suppressions({&race, 1});
  Finding other = race;
  other.kernel = "sums::reduce<float4*, 256>";
  EXPECT_TRUE(suppresses(text));
  EXPECT_FALSE(suppresses(text, other));
}

TEST(Suppressions, GeneratedOnesMatchWhateverTheNames) {
  for (const char* name : {"k<&operator==>", "kns=a", "_Z1kv", "two\nlines\r"}) {
    const Finding odd{.kind = Kind::hang, .location = Location{.file = name, .line = 1}, .kernel = name};
    EXPECT_TRUE(suppresses(write_suppressions({&odd, 1}), odd)) << name;
  }
}

TEST(Suppressions, MistakesAreNamedByLine) {
  for (const char* text :
       {"\nraces", "\nhang kernel", "\nhang line=x", "\nhang file=a file=b", "\nhang file='a"})
    EXPECT_THAT([&] { suppresses(text); }, testing::ThrowsMessage<InputError>(HasSubstr("known.txt:2: ")))
        << text;
}

TEST(KernelPatterns, TakeTheFormsOfComputeSanitizer) {
  EXPECT_TRUE(matches_kernel("kne=_ZN4sums6reduceIfEEvPT_", "sums::reduce<float>"));
  EXPECT_TRUE(matches_kernel("kns=duc", "reduce"));
  EXPECT_TRUE(matches_kernel("regex=^(scan|red)", "reduce"));
  EXPECT_FALSE(matches_kernel("kne=red*", "reduce"));
  EXPECT_THROW(check_kernel_pattern("regex=("), InputError);
  EXPECT_THROW(check_kernel_pattern("name=x"), InputError);
}

TEST(KernelPatterns, CanBeJoinedByCommas) {
  for (const char* kernel : {"sum<int, 4>", "rescan", "k22"})
    EXPECT_TRUE(matches_kernel(R"(kne=sum<int, 4>,kns=scan,regex=k\d{2,3})", kernel)) << kernel;
  EXPECT_FALSE(matches_kernel("kne=sum<int, 4>,kns=scan", "sum<int, 8>"));
  EXPECT_THROW(check_kernel_pattern("kne=a,kns="), InputError);
}

TEST(KernelPatterns, NoExpressionExhaustsTheMachine) {
  for (const char* pattern : {"regex=((a{999}){999}){999}", R"(regex=(|)(\1\1)*)"})
    EXPECT_THROW(check_kernel_pattern(pattern), InputError) << pattern;
}

}  // namespace
}  // namespace gridsan
