#include <gmock/gmock.h>

#include "scratch_file.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

TEST(Text, SplitKeepsEmptyPieces) {
  EXPECT_THAT(split("a,,b,", ','), testing::ElementsAre("a", "", "b", ""));
}

TEST(Text, ParsesWholeStringsOnly) {
  EXPECT_EQ(parse_number<int>("-12"), -12);
  EXPECT_EQ(parse_number<int>("12x"), std::nullopt);
  EXPECT_EQ(parse_number<unsigned char>("256"), std::nullopt);
}

TEST(Text, CountsAndSizes) {
  EXPECT_EQ(counted(1, "launch"), "1 launch");
  EXPECT_EQ(counted(2, "launch"), "2 launches");
  EXPECT_EQ(byte_size(65536), "64 KiB");
  EXPECT_EQ(byte_size(65537), "65537 bytes");
  EXPECT_EQ(byte_size(0), "0 bytes");
}

TEST(Text, QuotesForTheShell) {
  const std::vector<std::string> words{"a=1:iota", "", "it's", "f(x) $y"};
  EXPECT_EQ(shell_command(words), R"(a=1:iota '' 'it'\''s' 'f(x) $y')");
}

TEST(Utf8, EveryCharacterComesBack) {
  for (char32_t code = 0; code <= 0x10ffff; code += code == 0xd7ff ? 0x801 : 1) {
    std::string text;
    append_utf8(text, code);
    const Character read = first_character(text);
    ASSERT_TRUE(read.code == code && read.bytes == text.size()) << text;
  }
}

TEST(Utf8, OtherBytesAreLatin1) {
  EXPECT_EQ(valid_utf8("caf\xe9 é"), "café é");
  EXPECT_EQ(valid_utf8("\xc0\xa0"), "À\u00a0");
  EXPECT_EQ(valid_utf8("\xed\xa0\xa1"), "í\u00a0¡");
}

TEST(Utf8, Widths) {
  EXPECT_EQ(display_width(U'é'), 1);
  EXPECT_EQ(display_width(U'漢'), 2);
  EXPECT_EQ(display_width(U'\u0301'), 0);
}

TEST(Files, ReplacesAndLimits) {
  const ScratchFile file("text", "the first contents");
  write_file(file.path(), "second");
  EXPECT_EQ(read_file(file.path()), "second");
  EXPECT_THROW(read_file(file.path(), 5), InputError);
  EXPECT_THROW(write_file(file.path() + "/below", ""), InputError);
}

}  // namespace
}  // namespace gridsan
