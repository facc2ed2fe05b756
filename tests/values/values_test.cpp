#include <gmock/gmock.h>

#include "runtime/settings.hpp"
#include "support/input_error.hpp"
#include "values/fill.hpp"
#include "values/npy.hpp"
#include "values/scalars.hpp"
#include "values/sweep.hpp"

namespace gridsan {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

Number whole(std::string_view text) { return evaluate(text, Arithmetic::whole, {{"N", 100}}); }

TEST(Expressions, WholeNumbers) {
  EXPECT_EQ(whole("2 + 3 * (N - 1) % 7"), 5);
  EXPECT_EQ(whole("-7/2"), -3);
  EXPECT_EQ(whole("ceildiv(N,64)"), 2);
  EXPECT_EQ(whole("ceildiv(-N,64)"), -1);
  EXPECT_EQ(whole("roundup(N, 64)"), 128);
  EXPECT_EQ(whole("min(N,3,max(1,2))"), 2);
  EXPECT_EQ(whole("1e6+0x10"), 1000016);
  EXPECT_EQ(whole("18446744073709551615/3"), 6148914691236517205ULL);
  for (const char* text :
       {"", "1/0", "1.5", "M", "(1", "1 2", "min(1)", "4294967296*4294967296", "nan", "1e99999"})
    EXPECT_THROW(whole(text), InputError) << text;
  EXPECT_THROW(whole(std::string(100000, '(')), InputError);
}

TEST(Expressions, RealNumbers) { EXPECT_EQ(evaluate("1/4 + .5f", Arithmetic::real, {}), 0.75); }

TEST(Expressions, Lists) {
  const Bindings names{{"N", 3}, {"Nx", 5}, {"M", 4}};
  EXPECT_THAT(evaluate_sizes("64x16, min(1,2)", {}), ElementsAre(64, 16, 1));
  EXPECT_THAT(evaluate_sizes("MxNxx2", names), ElementsAre(4, 5, 2));
  EXPECT_THROW(evaluate_sizes("N-4", names), InputError);
  EXPECT_THROW(evaluate_sizes("4,", names), InputError);
}

TEST(Sweeps, EveryCombination) {
  Sweep sweep;
  EXPECT_EQ(sweep.size(), 1);
  sweep.add("N=10..0:-5");
  sweep.add("M=min(1,2),7..8");
  EXPECT_EQ(sweep.size(), 9);
  EXPECT_EQ(describe(sweep.point(5)), "M = 8, N = 5");
  EXPECT_EQ(substitute("{N}-{N}{K}", sweep.point(0)), "10-10{K}");
  for (const char* text : {"N=1", "K", "K=", "K=5..1", "K=1..5:0", "iota=1", "1=1", "K=1..1e12"})
    EXPECT_THROW(sweep.add(text), InputError) << text;
}

TEST(Scalars, ShortestText) {
  EXPECT_EQ(format_scalar(ScalarType::f32, 0.1F), "0.1");
  EXPECT_EQ(format_scalar(ScalarType::f32, 1e7F), "10000000");
  EXPECT_EQ(format_scalar(ScalarType::f64, 1e15), "1000000000000000");
  EXPECT_EQ(format_scalar(ScalarType::f64, 1e16), "1e+16");
  EXPECT_EQ(format_scalar(ScalarType::f64, -0.0), "-0");
  EXPECT_EQ(format_scalar(ScalarType::f16, 0.0999755859375), "0.1");
  EXPECT_EQ(format_scalar(ScalarType::u64, 0x1p64L - 1), "18446744073709551615");
}

TEST(Scalars, Ranges) {
  EXPECT_NO_THROW(require_fit(ScalarType::i64, -0x1p63L));
  EXPECT_THROW(require_fit(ScalarType::i8, 128), InputError);
  EXPECT_THROW(require_fit(ScalarType::u32, -1), InputError);
  EXPECT_THROW(require_fit(ScalarType::i32, 0.5), InputError);
  EXPECT_THROW(require_fit(ScalarType::f16, 1e5), InputError);
}

TEST(Fills, AreSpeltSoThatTheyGiveTheSameWithoutTheSweep) {
  const auto spelling = [](std::string_view fill, ScalarType first) {
    const ValueLayout pair{.size = 8, .scalars = {{0, first}, {4, ScalarType::f32}}};
    std::array<std::byte, 24> bytes{};
    return write_fill(fill, {{"N", 7}}, "", ScalarSequence(pair, 3), bytes.data());
  };
  EXPECT_EQ(spelling("N/2", ScalarType::i32), "3,3.5");
  EXPECT_EQ(spelling("N/2", ScalarType::f32), "3.5");
  EXPECT_EQ(spelling("N,1,2", ScalarType::i32), "7,1,2");
  EXPECT_EQ(spelling("-nan", ScalarType::f32), "-nan");
}

TEST(Npy, AHeaderThatNumpyCannotWriteIsRefused) {
  const auto file = [](const std::string& header) {
    return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + "x";
  };
  EXPECT_EQ(parse_npy(file("{'descr': [('a', '|u1'), ('', '|V0')], 'shape': (1,)}")).elements(), 1);
  EXPECT_THROW(parse_npy(file("{'descr': [('a', '|u1'), ('', '|Vx')], 'shape': (1,)}")), InputError);
  std::string axes;
  while (axes.size() < 2 * 65) axes += "1,";
  EXPECT_THROW(parse_npy(file("{'descr': '|u1', 'shape': (" + axes + ")}")), InputError);
}

TEST(Npy, ADamagedFileIsRefusedOrReadWithinBounds) {
  const std::string file =
      format_npy({.element = {.size = 3, .scalars = {{0, ScalarType::u8}, {1, ScalarType::i16}}},
                  .shape = {2, 2},
                  .data = std::vector<std::byte>(12)});
  EXPECT_EQ(parse_npy(file).elements(), 4);
  for (std::size_t place = 0; place < file.size(); ++place) {
    EXPECT_THROW(parse_npy(file.substr(0, place)), InputError);
    for (const char byte : "9[('V\xff"s) {
      std::string damaged = file;
      damaged[place] = byte;
      try {
        EXPECT_EQ(parse_npy(damaged).data.size(), 12);
      } catch (const InputError&) {
        continue;
      }
    }
  }
}

TEST(Settings, TravelThroughTheEnvironment) {
  Settings settings{.device = "d", .timeout_seconds = 0.25, .workers = 3, .journal = "j"};
  settings.checks.set(Kind::data_race, false);
  for (const auto& [name, value] : to_environment(settings)) setenv(name.c_str(), value.c_str(), 1);
  EXPECT_EQ(settings_from_environment(), settings);
  setenv("GRIDSAN_TIMEOUT", "soon", 1);
  EXPECT_THROW(settings_from_environment(), InputError);
}

}  // namespace
}  // namespace gridsan
