#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "fixture.hpp"

namespace gridsan::ptx {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct Row {
  std::string text;
  std::string constraints;
  std::string pattern;
};

/// The operands of `__gridsan_atomic` are in device/intrinsics.h.
const std::vector<Row> rows{
    {"ld.global.nc.v4.u32 {%0, %1, _, _}, [%2+%3];", "=r,=r,p,n", "i64 8.*load <4 x i32>, .*align 16"},
    {"st.volatile.u8 [%0], %1;", "p,h", "store volatile i8"},
    {"ld.shared.f32 %0, [%1+-4];", "=f,r", "-4.*__gridsan_shared_pointer"},
    {"cvta.to.shared.u64 %0, %1;", "=l,p", "__gridsan_shared_address"},
    {"ld.acquire.cta.u32 %0, [%1];", "=r,p", "i32 8, i32 5, i64 0, i64 0, i32 1, i32 1, i32 2"},
    {"st.release.sys.v2.u32 [%0], {%1, 1};", "p,r", "i32 9, i32 7, .*, i32 2, i32 0, i32 3"},
    {"ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];", "=l,=l,p", "wide.atomics"},
    {"{ .reg .b128 v; mov.b128 v, {%1, %1}; atom.cas.b128 v, [%0], v, v; }", "p,l", "wide.atomics"},
    {"atom.global.min.s32 %0, [%1], 3;", "=r,p", "i32 3, i32 4, i64 3, i64 0, i32 0, i32 0, i32 3"},
    {"atom.cas.acq_rel.gpu.b64 %0, [%1], 5, 6;", "=l,p", "i32 11, i32 7, i64 6, i64 5, i32 3, i32 1"},
    {"red.inc.u32 [%0], 9;", "p", "i32 11, i32 5"},
    {"atom.add.noftz.bf16x2 %0, [%1], %2;", "=r,p,r", "fadd.*i32 11, i32 5"},
    {"membar.cta;", "", "__gridsan_fence.*i32 3, i32 2"},
    {"fence.acquire.gpu;", "", "__gridsan_fence.*i32 1, i32 3"},
    {"mov.u32 %0, %tid.y;", "=r", "sreg.tid.y"},
    {"mov.u32 %0, %lanemask_lt;", "=r", "sreg.lanemask.lt"},
    {"bar.sync 0;", "", "barrier.cta.sync.aligned.all"},
    {"barrier.sync 1, 64;", "", "barrier.cta.sync.count"},
    {"bar.red.popc.u32 %0, 0, !%1;", "=r,r", "barrier.cta.red.popc.aligned.all"},
    {"bar.warp.sync %0;", "r", "bar.warp.sync"},
    {".reg .pred p; shfl.sync.up.b32 %0|p, %1, 1, 0, -1;", "=r,r", "shfl.sync.up.i32p.i32 -1, "},
    {"vote.ballot.sync.b32 %0, 1, 15;", "=r", "vote.ballot.sync.i32 15, i1 true"},
    {"match.all.sync.b64 %0, %1, -1;", "=r,l", "match.all.sync.i64p"},
    {"redux.sync.min.u32 %0, 4, 15;", "=r", "redux.sync.umin.i32 4, i32 15"},
    {"add.rm.f64 %0, %1, %1;", "=d,d", "__nv_dadd_rd"},
    {"ex2.approx.f16x2 %0, %1;", "=r,r", "__nv_exp2f"},
    {"again${:uid}: add.u32 %0, %0, 1; @%1 bra again${:uid};", "=r,r,0", "br i1"},
    {"{ .reg .pred p; mov.pred p, %0; @p trap; }", "r", "br i1.*llvm.trap"},
};

TEST(Ptx, BecomesKernelIr) {
  for (const Row& row : rows)
    EXPECT_THAT(translated(row.text, row.constraints),
                AllOf(ContainsRegex(row.pattern), Not(HasSubstr(" asm "))));
}

TEST(Ptx, TakesAnEmptyStatement) { EXPECT_FALSE(is_refused("", "")); }

TEST(Ptx, KeepsAPointerAPointer) {
  EXPECT_THAT(translated("st.global.u32 [%0+4], 1;", "p"), Not(HasSubstr("inttoptr")));
}

TEST(Ptx, DoesNotBranchToComputeAGuardedValue) {
  EXPECT_THAT(translated(".reg .pred p; shfl.sync.up.b32 %0|p, %1, 1, 0, -1; @p add.s32 %0, %0, %1;", "=r,r"),
              Not(HasSubstr("br ")));
}

TEST(Ptx, LeavesWhatItDoesNotWhollyUnderstand) {
  for (const char* text : {
           "frobnicate.u32 %0, %1;",
           "add.u32.quickly %0, %1, %1;",
           "add.u32 %0, %1;",
           "add.u32 %0, %1, %1, %1;",
           "add.u32 %0, %1, %7;",
           "add.u32 %0, %1, elsewhere;",
           "add.u32 1, %1, %1;",
           "addc.u32 %0, %1, %1;",
           "mov.u32 %0, %1",
           "mov.u32 %0, %nothing;",
           "mov.u32 %0, 99999999999999999999999;",
           "mov.b32 %0, {%1, %1, %1};",
           "ld.v2.u32 %0, [%1];",
           "fence.proxy.async;",
           "bra nowhere;",
           "twice: twice:",
           "{ inner: } bra inner;",
           ".reg .u32 r<4000000000>;",
           ".shared .u32 word;",
           "{ /* ",
           "}",
           "mov.u32 %0, #1;",
       })
    EXPECT_TRUE(is_refused(text, "=r,r")) << text;
}

TEST(Ptx, BoundsItsDepth) {
  EXPECT_TRUE(is_refused(std::string(100000, '{'), ""));
  EXPECT_TRUE(is_refused("mov.u32 %0, " + std::string(100000, '('), "=r"));
}

TEST(Ptx, GivesValidCodeForDamagedText) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): every run tries the same texts.
  for (int round = 0; round < 3000; ++round) {
    Row row = rows[random() % rows.size()];
    const std::string& other = rows[random() % rows.size()].text;
    const std::size_t start = random() % row.text.size();
    const std::size_t length = random() % 6;
    const std::size_t other_start = random() % other.size();
    translated(row.text.replace(start, length, other, other_start, random() % 6), row.constraints);
  }
}

TEST(Ptx, GivesValidCodeForAnyTypes) {
  const std::vector<std::string> types{"pred", "u8",  "s16x2",  "s32", "b64",
                                       "b128", "f16", "bf16x2", "f32", "f64"};
  for (const std::string opcode :
       {"mov",  "cvt",     "cvt.sat",  "cvt.rn", "cvt.rni", "add.sat", "add.cc",  "mad.wide", "mul.hi",
        "div",  "fma.rz",  "min.relu", "abs",    "sad",     "and",     "shr",     "bfe",      "bfind",
        "popc", "setp.lt", "set.eq",   "selp",   "slct",    "dp4a",    "vset2.eq"})
    for (const std::string operands : {" %0, %1;", " %0, %1, %1;", " %0, %1, %1, %1;"})
      for (const std::string& first : types) {
        const std::string typed = fmt::format("{}.{}", opcode, first);
        translated(typed + operands, "=l,l");
        for (const std::string& second : types)
          translated(fmt::format("{}.{}{}", typed, second, operands), "=l,l");
      }
  for (const std::string& type : types)
    for (const std::string vector : {" %0", ".v2 {%0, %0}", ".v4 {%0, %0, %0, %0}"})
      for (const std::string opcode : {"ld.", "ld.relaxed.", "atom.add.", "atom.inc."}) {
        const std::string rest =
            opcode.starts_with("ld") ? ", [%1];" : ", [%1]," + vector.substr(vector.find(' ')) + ";";
        translated((opcode + type).append(vector).append(rest), "=l,l");
      }
}

}  // namespace
}  // namespace gridsan::ptx
