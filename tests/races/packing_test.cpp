// A large buffer's stamps are packed as its launch goes on, and a small one's are not. That must change
// nothing.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "engine/storage_shadow.hpp"
#include "rig.hpp"

namespace gridsan::test {
namespace {

constexpr std::uint64_t groups = 512;
constexpr std::uint64_t group_size = 128;
constexpr std::uint64_t small_bytes = 16 * groups * group_size - 1024;
constexpr std::uint64_t large_bytes = 4 * GlobalStamps::least_granules_packed;

struct Kernel {
  const char* body;
  std::size_t findings;
};

// Where a race is planted, the later thread comes long after the earlier one's chunk was packed.
constexpr std::array kernels{
    Kernel{"bytes[g] += 1;", 0},
    Kernel{"bytes[g + 3] += 1; if (g == n - 1) bytes[700] = 9;", 2},
    Kernel{"bytes[g] = 1; if (g >= n - 300) words[g] = bytes[g - n + 400];", 1},
    Kernel{"for (int c = 0; c < 3; ++c) bytes[3 * g + c] = c; if (g == n - 5) bytes[1000] = 7;", 1},
    Kernel{"if (g * 2654435761u >> 31) bytes[g] = 1; else bytes[g] = 2; if (g == n - 1) bytes[9] = 3;", 1},
    Kernel{"bytes[g % 256 * 256 + g / 256] = 1;", 0},
    Kernel{"for (uint i = g; i < 4 * n; i += n) bytes[i] += 1; if (g == n - 1) bytes[2 * n + 1] = 5;", 2},
    Kernel{"words[g + n] = words[g / 2]; if (g == n - 1) words[77] = 1;", 1},
    Kernel{"atomic_inc(words + g / 2); if (g == n - 1) words[77] = 1;", 1},
    Kernel{"words[g + n] = words[g / 2]; sub_group_barrier(CLK_GLOBAL_MEM_FENCE); if (g == n - 1) words[77] "
           "= 1;",
           1},
    Kernel{"words[g] = 1; barrier(CLK_GLOBAL_MEM_FENCE); words[g ^ 5] += 2;", 0},
};

class Packing : public testing::TestWithParam<Kernel> {
 protected:
  static Rig rig_with(unsigned workers) {
    return {fmt::format(R"(kernel void k(global uchar* bytes, global uint* words) {{
      const uint g = get_global_id(0), n = get_global_size(0);
      {}
    }})",
                        GetParam().body),
            {},
            workers};
  }
};

struct Outcome {
  std::vector<std::string> findings;
  std::vector<std::byte> memory;
  bool has_packed = false;
};

/// Twice, since the second launch starts from the first one's slots.
Outcome run(Rig& rig, std::uint64_t bytes) {
  const std::vector buffers{rig.zeros(bytes), rig.zeros(bytes)};
  Outcome outcome;
  for (int launch = 0; launch < 2; ++launch) {
    for (const Finding& finding : rig.launch(groups, group_size, buffers)) {
      outcome.findings.push_back(fmt::format("{} x{}", finding.message, finding.count));
      for (const Related& related : finding.related)
        outcome.findings.back() += fmt::format(", {} at {}", related.message, related.location.column);
    }
  }
  for (const Memory& buffer : buffers) {
    outcome.memory.insert(outcome.memory.end(), buffer->storage->data(),
                          buffer->storage->data() + small_bytes);
    outcome.has_packed |= buffer->storage->shadow().stamps.packs();
  }
  return outcome;
}

TEST_P(Packing, ChangesNoFinding) {
  Rig rig = rig_with(1);
  const Outcome small = run(rig, small_bytes);
  const Outcome large = run(rig, large_bytes);
  EXPECT_FALSE(small.has_packed);
  EXPECT_TRUE(large.has_packed);
  EXPECT_EQ(small.findings.size(), 2 * GetParam().findings);
  EXPECT_EQ(large.findings, small.findings);
  EXPECT_TRUE(large.memory == small.memory);

  Rig crowded = rig_with(5);
  EXPECT_EQ(run(crowded, large_bytes).findings.empty(), small.findings.empty());
}

INSTANTIATE_TEST_SUITE_P(Kernels, Packing, testing::ValuesIn(kernels));

TEST(PackingWorkers, FindEachRaceOnce) {
  // Each half of the launch writes all the bytes, the second backwards, so that the workers cross.
  Rig rig(R"(kernel void twice(global uchar* data) {
    const uint me = get_global_id(0), n = get_global_size(0);
    data[me < n / 2 ? me : n - 1 - me] = 1 + (me < n / 2);
  })",
          {}, 5);
  const std::vector<Finding> findings = rig.launch(8 * groups, group_size, {rig.zeros(large_bytes)});
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings.front().count, 4 * groups * group_size);
}

}  // namespace
}  // namespace gridsan::test
