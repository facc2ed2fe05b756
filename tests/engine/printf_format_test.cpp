#include "engine/printf_format.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <vector>

namespace gridsan {
namespace {

using Type = PrintfArgument::Type;

struct Value {
  Type type;
  std::uint32_t lane_bytes;
  std::vector<std::uint64_t> lanes;
};

Value int32(std::int32_t value) { return {Type::integer, 4, {static_cast<std::uint32_t>(value)}}; }
Value int64(std::int64_t value) { return {Type::integer, 8, {static_cast<std::uint64_t>(value)}}; }
Value real(double value) { return {Type::floating, 8, {std::bit_cast<std::uint64_t>(value)}}; }
Value pointer() { return {Type::pointer, 8, {0x40}}; }

PrintfResult print(std::string_view format, const std::vector<Value>& values) {
  std::vector<PrintfArgument> arguments;
  arguments.reserve(values.size());
  for (const Value& value : values) arguments.push_back({value.type, value.lane_bytes, value.lanes});
  return format_printf(format, arguments, [](std::uint64_t) { return "text"; });
}

std::string text(std::string_view format, const std::vector<Value>& values) {
  const PrintfResult result = print(format, values);
  EXPECT_EQ(result.problem, "");
  return result.text;
}

TEST(Printf, Integers) {
  EXPECT_EQ(text("%d %u %#06x %-4o|%+.3i%%", {int32(-1), int32(-1), int32(255), int32(8), int32(7)}),
            "-1 4294967295 0x00ff 10  |+007%");
  EXPECT_EQ(text("%hhd %hu %ld", {int32(255), int32(-1), int64(-(1LL << 40))}), "-1 65535 -1099511627776");
  EXPECT_EQ(text("%d", {int64((1LL << 32) + 5)}), "5");
}

TEST(Printf, FloatingPoint) {
  EXPECT_EQ(text("%f %8.2e %g %a", {real(1.5), real(1234), real(0.25), real(1)}),
            "1.500000 1.23e+03 0.25 0x1p+0");
  EXPECT_EQ(text("%*.*f|", {int32(-6), int32(1), real(2)}), "2.0   |");
}

TEST(Printf, Vectors) {
  EXPECT_EQ(text("%.1v2hlf", {{Type::floating, 4, {0x3f800000, 0xc0000000}}}), "1.0,-2.0");
  EXPECT_EQ(text("%v2hg", {{Type::floating, 2, {0x3c00, 0x3800}}}), "1,0.5");
  EXPECT_EQ(text("%3v3hhd", {{Type::integer, 1, {1, 0xff, 3}}}), "  1, -1,  3");
}

TEST(Printf, CharactersStringsAndPointers) {
  EXPECT_EQ(text("%2c %s %-5.2s| %p", {int32('x'), pointer(), pointer(), pointer()}), " x text te   | 0x40");
}

TEST(Printf, SurplusArgumentsAreAllowed) { EXPECT_EQ(text("a", {int32(1)}), "a"); }

TEST(Printf, NamesEachDisagreement) {
  EXPECT_EQ(print("%d", {}).problem, "`%d` has no argument");
  EXPECT_EQ(print("%n", {pointer()}).problem, "`%n` is not a valid conversion");
  EXPECT_EQ(print("100%", {}).problem, "`%` is not a valid conversion");
  EXPECT_EQ(print("%d", {real(1)}).problem, "`%d` takes an integer, but is given a floating-point value");
  EXPECT_EQ(print("%v4hld", {int32(1)}).problem,
            "`%v4hld` takes a vector of 4 integers, but is given an integer");
  EXPECT_EQ(print("%ld", {int32(1)}).problem, "`%ld` takes values of 64 bits, but is given 32");
}

TEST(Printf, GoesOnAfterADisagreement) { EXPECT_EQ(print("%s %d", {int32(1), int32(2)}).text, "%s 2"); }

TEST(Printf, AHugeWidthIsBounded) { EXPECT_EQ(text("%99999999999999d", {int32(1)}).size(), 65536U); }

}  // namespace
}  // namespace gridsan
