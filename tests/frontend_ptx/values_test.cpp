// Results follow the PTX manual's definitions.
#include <gtest/gtest.h>

#include "fixture.hpp"

namespace gridsan::ptx {
namespace {

struct Row {
  std::string text;
  std::vector<std::uint64_t> inputs;
  std::uint64_t result;
};

void expect_results(const std::vector<Row>& rows) {
  for (const Row& row : rows) EXPECT_EQ(result_of(row.text, row.inputs), row.result) << row.text;
}

constexpr std::uint64_t minus(std::uint64_t value) { return -value; }
constexpr std::uint64_t ones = 0xffffffff;
constexpr std::uint64_t one = 0x3f800000;
constexpr std::uint64_t two = 0x40000000;
constexpr std::uint64_t not_a_number = 0x7fc00000;

TEST(PtxValues, ConstantsAndMoves) {
  expect_results({
      {"mov.b32 %0, 0x10U + 2 * (010 - 0b11) << 1;", {}, 52},
      {"mov.b32 %0, WARP_SZ; // A comment", {}, 32},
      {"mov.f32 /* another */ %0, -1.5e+1;", {}, 0xc1700000},
      {"mov.f64 %0, 0f3f800000;", {}, 0x3ff0000000000000},
      {"{ .reg.b16 h<2>; mov.b32 {h0, h1}, %1; mov.b32 %0, {h1, h0}; }", {0x11112222}, 0x22221111},
      {"{ .reg .b32 a; mov.b64 {_, a}, %1; mov.b64 %0, {a, 7}; }", {0x500000006}, 0x700000005},
  });
}

TEST(PtxValues, ScopesGuardsAndBranches) {
  const std::string branching =
      ".reg .pred p; setp.gt.u32 p, %1, 9; mov.u32 %0, 1; @p bra done; mov.u32 %0, 2; done:";
  expect_results({
      {"{ .reg .u32 a; mov.u32 a, 1; { .reg .u32 a; mov.u32 a, 2; } mov.u32 %0, a; }", {}, 1},
      {".reg .pred p; setp.eq.u32 p, %1, 0; mov.u32 %0, 5; @p add.u32 %0, %0, 1; @!p add.u32 %0, %0, 2;",
       {3},
       7},
      {".reg .pred p; setp.ne.u32 p, %1, 0; mov.u32 %0, 5; @p div.u32 %0, 8, %1;", {0}, 5},
      {branching, {10}, 1},
      {branching, {9}, 2},
      {".reg .pred p; mov.u32 %0, 1; again: add.u32 %0, %0, %0; setp.lt.u32 p, %0, %1; @p bra again;",
       {9},
       16},
  });
}

TEST(PtxValues, Integers) {
  expect_results({
      {"add.sat.s32 %0, %1, 5;", {0x7ffffffe}, 0x7fffffff},
      {"sub.sat.s32 %0, %1, 5;", {0x80000001}, 0x80000000},
      {"add.s16x2 %0, %1, %2;", {0x0001ffff, 0x00010001}, 0x00020000},
      {"add.cc.u32 %0, %1, 1; addc.u32 %0, 10, 20;", {ones}, 31},
      {"sub.cc.u32 %0, %1, 1; subc.u32 %0, 10, 2;", {0}, 7},
      {"mad.lo.cc.u32 %0, %1, %1, %1; madc.hi.u32 %0, %1, %1, 0;", {ones}, ones},
      {"mul.hi.s32 %0, %1, 4;", {0x80000000}, 0xfffffffe},
      {"mul.hi.u64 %0, %1, 4;", {minus(1)}, 3},
      {"mad.wide.s32 %0, %1, 2, 1;", {ones}, minus(1)},
      {"mul24.lo.s32 %0, %1, 2;", {0x01ffffff}, 0xfffffffe},
      {"rem.s32 %0, %1, 4;", {minus(7)}, 0xfffffffd},
      {"min.u32 %0, %1, 4;", {ones}, 4},
      {"min.s32.relu %0, %1, 4;", {ones}, 0},
      {"sad.s32 %0, %1, 4, 10;", {ones}, 15},
      {"dp4a.s32.u32 %0, %1, %2, 1;", {0xff000002, 0x80000003}, ones - 120},
      {"dp2a.hi.u32.u32 %0, %1, %2, 0;", {0x00020001, 0x0a03ffff}, 23},
      {"vadd4.u32.u32.u32.sat %0, %1, %2, 0;", {0xf0000001, 0x20000001}, 0xff000002},
      {"vabsdiff2.s32.s32.s32.add %0, %1, %2, 1;", {0xffff0005, 0x00010001}, 7},
      {"vset4.s32.s32.lt %0, %1, 0, 0;", {0x80007fff}, 0x01000001},
  });
}

TEST(PtxValues, Bits) {
  expect_results({
      {"shl.b32 %0, %1, 32;", {1}, 0},
      {"shr.u32 %0, %1, 99;", {ones}, 0},
      {"shr.s32 %0, %1, 99;", {0x80000000}, ones},
      {"shf.l.wrap.b32 %0, %1, %2, 36;", {0xa0000000, 1}, 0x1a},
      {"shf.r.clamp.b32 %0, %1, %2, 36;", {0xa0000000, 1}, 1},
      {"bfe.u32 %0, %1, 4, 8;", {0xabcd}, 0xbc},
      {"bfe.s32 %0, %1, 4, 8;", {0xabcd}, 0xffffffbc},
      {"bfe.s32 %0, %1, 28, 8;", {0x90000000}, 0xfffffff9},
      {"bfe.s32 %0, %1, 4, 0;", {ones}, 0},
      {"bfi.b32 %0, %1, %2, 28, 8;", {0x12, ones}, 0x2fffffff},
      {"bmsk.clamp.b32 %0, 4, 99;", {}, 0xfffffff0},
      {"bfind.u32 %0, %1;", {0}, ones},
      {"bfind.s32 %0, %1;", {0xfffffff0}, 3},
      {"bfind.shiftamt.u64 %0, %1;", {1}, 63},
      {"popc.b64 %0, %1;", {minus(2)}, 63},
      {"brev.b32 %0, %1;", {6}, 0x60000000},
      {"lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) ^ ~0xaa;", {0xf0, 0xcc, 0xaa}, 0xffffff95},
      {"prmt.b32 %0, %1, %2, 0x7b40;", {0x83020100, 0x07060504}, 0x07ff0400},
      {"prmt.b32.b4e %0, %1, %2, 1;", {0x03020100, 0x07060504}, 0x06070001},
  });
}

TEST(PtxValues, Comparisons) {
  expect_results({
      {"set.lt.u32.s32 %0, %1, 0;", {ones}, ones},
      {"set.lt.u32.u32 %0, %1, 0;", {ones}, 0},
      {"set.ne.f32.f32 %0, %1, %1;", {not_a_number}, 0},
      {"set.neu.f32.f32 %0, %1, %1;", {not_a_number}, one},
      {"set.gt.f16x2.f16x2 %0, %1, %2;", {0x40000000, 0x3c003c00}, 0x3c000000},
      {".reg .pred p, q; mov.pred p, 1; setp.eq.and.u32 p|q, %1, 0, p; selp.u32 %0, 3, 4, q;", {1}, 3},
      {"slct.u32.s32 %0, 3, 4, %1;", {ones}, 4},
  });
}

TEST(PtxValues, Floats) {
  expect_results({
      {"add.sat.f32 %0, %1, %1;", {one}, one},
      {"add.sat.f32 %0, %1, %1;", {not_a_number}, 0},
      {"add.ftz.f32 %0, %1, %1;", {1}, 0},
      {"add.f32 %0, %1, %1;", {1}, 2},
      {"fma.rn.f32 %0, %1, %1, %2;", {two, one}, 0x40a00000},
      {"min.f32 %0, %1, %2;", {not_a_number, two}, two},
      {"rcp.approx.ftz.f32 %0, %1;", {two}, 0x3f000000},
      {"copysign.f32 %0, %1, %2;", {0x80000000, two}, 0xc0000000},
      {"mul.f16x2 %0, %1, %1;", {0x42004000}, 0x48804400},
      {"fma.rn.relu.bf16 %0, %1, %2, %1;", {0x3f80, 0xc000}, 0},
  });
}

TEST(PtxValues, Conversions) {
  expect_results({
      {"cvt.s32.s8 %0, %1;", {0x180}, minus(128)},
      {"cvt.sat.u8.s32 %0, %1;", {ones}, 0},
      {"cvt.rni.s32.f32 %0, 2.5;", {}, 2},
      {"cvt.rmi.s32.f32 %0, -0.5;", {}, minus(1)},
      {"cvt.rzi.u8.f32 %0, 300.0;", {}, 255},
      {"cvt.rzi.s32.f32 %0, %1;", {not_a_number}, 0},
      {"cvt.rn.f32.u32 %0, %1;", {ones}, 0x4f800000},
      {"cvt.rz.f32.u32 %0, %1;", {ones}, 0x4f7fffff},
      {"cvt.rm.f32.s32 %0, %1;", {minus(0x1000001)}, 0xcb800001},
      {"cvt.rp.f64.s64 %0, %1;", {0x20000000000001}, 0x4340000000000001},
      {"cvt.rn.f32.u64 %0, %1;", {0x8000008000000001}, 0x5f000001},
      {"cvt.rz.f16.f32 %0, 1e9;", {}, 0x7bff},
      {"cvt.rp.f16.f32 %0, 1e-30;", {}, 1},
      {"cvt.rn.f16.f64 %0, %1;", {0x3ff0020000000001}, 0x3c01},
      {"cvt.rn.bf16.f32 %0, %1;", {0x3f818000}, 0x3f82},
      {"cvt.rn.bf16.f32 %0, %1;", {ones}, 0x7fff},
      {"cvt.rn.f16x2.f32 %0, %1, %2;", {one, two}, 0x3c004000},
      {"cvt.f32.bf16 %0, %1;", {0x4000}, two},
  });
}

}  // namespace
}  // namespace gridsan::ptx
