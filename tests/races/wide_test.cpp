// Wide code must give the results and the findings of scalar code, on correct kernels and on faulty ones.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <numeric>
#include <random>

#include "jit/kernel_compiler.hpp"
#include "rig.hpp"

namespace gridsan::test {
namespace {

constexpr std::uint32_t groups = 3;
constexpr std::uint32_t words = 1024;

/// Each thread has words of its own, but now and then strays to another's, or out of the buffer.
class KernelWriter {
 public:
  explicit KernelWriter(unsigned seed) : random_(seed), strays_(seed % 2 == 0) {}

  std::string kernel() {
    return fmt::format(R"(kernel void k(global const uint* in, global uint* data, global uint* fresh,
                 global float4* reals, global uchar* bytes) {{
  local uint tile[128];
  const uint g = get_global_id(0), l = get_local_id(0), n = get_local_size(0);
  uint a = in[g], b = l;
  float4 f = reals[g];
  {}
{}  fresh[g] = a ^ b;
  reals[g] = f;
}})",
                       is_stray() ? "" : "tile[l] = g;", block(6, 0));
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }
  bool is_stray() { return strays_ && below(8) == 0; }
  std::string one_of(std::initializer_list<std::string> choices) {
    return *(choices.begin() + below(choices.size()));
  }

  std::string own_word() {
    if (is_stray()) return one_of({"g + 1", "g / 2", "g + 1000", "a % 64", "7", "g - 3"});
    return one_of({"g", "g", "256 + 2 * g", "257 + 2 * g", "1023 - g"});
  }

  std::string value(int depth) {
    if (depth == 0) return one_of({"a", "b", "g", "l", "n", std::to_string(below(40))});
    const std::string left = value(depth - 1);
    const std::string right = value(depth - 1);
    const std::string word = own_word();
    if (is_stray()) return one_of({"fresh[g]", "(" + left + " / " + right + ")", "tile[l + 1]"});
    return one_of({"(" + left + " + " + right + ")", "(" + left + " * 3 - " + right + ")",
                   "(" + left + " >> 3)", "(" + left + " & 15)", "min(" + left + " + 0u, " + right + " + 0u)",
                   "in[" + left + " % 1024]", "in[g + 5]", "in[n]", "data[" + word + "]", "tile[l]",
                   "bytes[g]", "(uint)(short)(" + left + " * 500)", "(" + left + " < 20 ? " + right + " : 9)",
                   "(uint)f.y", "(" + left + " % (" + right + " | 1))"});
  }

  std::string condition() {
    const std::string number = value(1);
    return one_of({"l < 20", "g < 70", "l == 3", "n > 5", "(a & 4) != 0", number + " < 30",
                   "l > 4 && (b & 1) == 0", "l == 0 || a < 9"});
  }

  std::string statement(int depth) {
    const std::string number = value(2);
    switch (below(depth < 2 ? 12 : 7)) {
      case 0: return "a = " + number + ";";
      case 1: return "b += " + number + ";";
      case 2:
      case 3: return "data[" + own_word() + "] += " + number + ";";
      case 4: return "tile[l] = " + number + ";";
      case 5: return "bytes[g] = " + number + ";";
      case 6:
        return one_of(
            {"f.xz = f.wy * (float)(a & 7);", "f = sqrt(fabs(f)) + f.wzyx;", "f.y = exp(-fabs(f.x));"});
      case 7: return nested("if (" + condition() + ")", depth);
      case 8: {
        const std::string first = nested("if (" + condition() + ")", depth);
        return first + nested("else", depth);
      }
      case 9: return nested("for (uint i = 0; i < " + one_of({"3", "in[2]", "l % 3"}) + "; ++i)", depth);
      case 10: return depth == 0 ? "b += sub_group_reduce_add(a);" : "a ^= b;";
      default:
        if (depth != 0 && !is_stray()) return "b ^= a;";
        return fmt::format("barrier(CLK_LOCAL_MEM_FENCE);\nb += tile[{}];\n{}",
                           one_of({"n - 1 - l", "0", "(l + 1) % n"}),
                           is_stray() ? "" : "barrier(CLK_LOCAL_MEM_FENCE);");
    }
  }

  std::string nested(const std::string& head, int depth) { return head + " {\n" + block(2, depth + 1) + "}"; }

  std::string block(int statements, int depth) {
    std::string text;
    while (statements-- > 0) text += statement(depth) + "\n";
    return text;
  }

  std::mt19937 random_;
  bool strays_;
};

struct Outcome {
  std::vector<std::string> findings;
  std::vector<std::vector<std::byte>> memory;
  std::vector<bool> is_defined;
};

Rig rig_for(const std::string& source, const char* width) {
  setenv("GRIDSAN_WIDE", width, 1);
  return {source, {}, 1};
}

Outcome run(const std::string& source, const char* width, std::uint32_t group_size) {
  Rig rig = rig_for(source, width);
  unsetenv("GRIDSAN_WIDE");
  std::vector<std::uint32_t> numbers(words);
  std::iota(numbers.begin(), numbers.end(), 0);
  const std::vector<float> reals(numbers.begin(), numbers.end());
  const auto counting = std::as_bytes(std::span(numbers));
  const std::vector buffers{rig.buffer(counting), rig.buffer(counting), rig.unwritten(counting.size()),
                            rig.buffer(std::as_bytes(std::span(reals))), rig.buffer(counting)};

  // Or it would pass for want of wide code.
  if (std::string_view(width) == "always") {
    KernelCompiler compiler(rig.module(), rig.module().kernels.front(), {});
    EXPECT_TRUE(compiler.compile({.inputs_defined = true, .wide = true}).variant.wide);
  }

  Outcome outcome;
  for (const Finding& finding : rig.launch(groups, group_size, buffers)) {
    std::string text = fmt::format("{} x{} at {}", finding.message, finding.count,
                                   finding.location.value_or(Location{}).line);
    for (const Related& related : finding.related)
      text += fmt::format(", {} at {}", related.message, related.location.line);
    outcome.findings.push_back(text);
  }
  for (const Memory& buffer : buffers) {
    outcome.memory.emplace_back(buffer->storage->data(), buffer->storage->data() + buffer->size);
    for (std::uint64_t byte = 0; byte < buffer->size; ++byte)
      outcome.is_defined.push_back(buffer->storage->is_defined(byte, 1));
  }
  return outcome;
}

TEST(WideCode, AgreesWithScalarCode) {
  const char* const asked = std::getenv("GRIDSAN_TEST_SEEDS");
  const unsigned seeds = asked != nullptr ? std::stoul(asked) : 24;
  unsigned faulty = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const std::string source = KernelWriter(seed).kernel();
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, source));
    const std::uint32_t group_size = seed % 3 == 0 ? 44 : 64;
    const Outcome scalar = run(source, "never", group_size);
    const Outcome wide = run(source, "always", group_size);
    ASSERT_EQ(wide.findings, scalar.findings);
    ASSERT_TRUE(wide.memory == scalar.memory);
    ASSERT_TRUE(wide.is_defined == scalar.is_defined);
    faulty += scalar.findings.empty() ? 0 : 1;
  }
  EXPECT_GT(faulty, seeds / 5);
  EXPECT_LT(faulty, seeds - seeds / 5);
}

TEST(WideCode, IsMadeForEachRegionThatNeedsNoEngine) {
  const Rig rig(R"(kernel void k(global float* data) {
    local float tile[64];
    if (get_local_id(0) < 20) tile[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    printf("%f", tile[0]);
  })",
                {}, 1);
  KernelCompiler compiler(rig.module(), rig.module().kernels.front(), {});
  const std::vector<WideFunction>& regions = compiler.compile({.wide = true}).wide_regions;
  ASSERT_EQ(regions.size(), 2);
  EXPECT_NE(regions[0], nullptr);
  EXPECT_EQ(regions[1], nullptr);
}

TEST(WideCode, UndoesMoreStoresThanItsLogHolds) {
  Rig rig = rig_for(R"(kernel void k(global uint* data) {
    for (uint i = 0; i < 40000; ++i) data[get_global_id(0)] += 1;
  })",
                    "always");
  unsetenv("GRIDSAN_WIDE");
  const Memory data = rig.zeros(32);
  EXPECT_TRUE(rig.launch(1, 8, {data}).empty());
  std::array<std::uint32_t, 8> counts{};
  std::memcpy(counts.data(), data->storage->data(), sizeof counts);
  EXPECT_EQ(std::ranges::count(counts, 40000), 8);
}

}  // namespace
}  // namespace gridsan::test
