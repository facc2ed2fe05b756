// Holds the race detector, inline checks and engine together, against a plain model. Each seed gives a script
// with no race, and the same script with one more access, which races.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "rig.hpp"
#include "script.hpp"

namespace gridsan::test {
namespace {

// The script ends with a step of no bytes.
constexpr const char* interpreter = R"(
typedef struct { uint action, thread, memory, offset, bytes, ordered; } Step;

#if MIXED_SIZES
#define ACCESS(DO, SPACE, at) \
  if (step.bytes == 1) DO(*(SPACE uchar*)(at)); else if (step.bytes == 8) DO(*(SPACE uint2*)(at)); else DO(*(SPACE uint*)(at))
#else
#define ACCESS(DO, SPACE, at) if (step.bytes == 8) DO(*(SPACE uint2*)(at)); else DO(*(SPACE uint*)(at))
#endif
#define READ(x) (void)(0 + (x))
#define WRITE(x) (x) = (uchar)(index + 1)
#define ON(SPACE, base)                                                                              \
  if (step.action == 0) { ACCESS(READ, SPACE, (SPACE uchar*)base + step.offset); }                   \
  if (step.action == 1) { ACCESS(WRITE, SPACE, (SPACE uchar*)base + step.offset); }                  \
  if (step.action == 2) atomic_add((SPACE uint*)base + step.offset / 4, 1000);                       \
  if (FINE && step.action == 4) atomic_load_explicit((SPACE atomic_uint*)base + step.offset / 4, memory_order_relaxed);

kernel void follow(global const Step* script, global uint4* everyones, global atomic_uint* flags) {
  local uint4 ours;
  if (get_local_id(0) == 0) ours = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint index = 0; script[index].bytes != 0; ++index) {
    const Step step = script[index];
    const uint me = get_global_id(0);
    if (step.action == 3 && me / 64 == step.thread / 64) barrier(step.memory);
    if (FINE && step.action == 5 && me / 32 == step.thread / 32) sub_group_barrier(step.memory);
    if (me != step.thread) continue;
    if (step.memory == 1) { ON(local, &ours) } else { ON(global, everyones) }
#if FINE
    const bool ordered = step.ordered;
    if (step.action == 6) atomic_work_item_fence(step.memory, memory_order_acq_rel, memory_scope_device);
    if (step.action == 7) atomic_store_explicit(flags + step.offset, 1, ordered ? memory_order_release : memory_order_relaxed);
    if (step.action == 8)
      while (!atomic_load_explicit(flags + step.offset, ordered ? memory_order_acquire : memory_order_relaxed)) {}
#endif
  }
}
)";

constexpr std::uint32_t seeds = 400;
constexpr std::uint32_t attempts = 90;

struct Flavour {
  bool fine;
  bool mixed_sizes;
};

class Generator {
 public:
  Generator(Flavour flavour, std::uint32_t seed)
      : flavour_(flavour),
        random_(seed),
        groups_(1 + seed % script_groups),
        has_fences_(flavour.fine && seed % 2 == 0) {}

  Script without_race() {
    Script script;
    for (std::uint32_t attempt = 0; attempt < attempts; ++attempt) {
      script.push_back(below(2) == 0 ? access() : ordering());
      if (has_race(script)) script.pop_back();
    }
    return script;
  }

  /// The later that the access comes, the more there is for the detector to have forgotten.
  Script with_race(const Script& script) {
    for (;;) {
      Script longer = script;
      longer.insert(longer.end() - below(1 + below(script.size())), access());
      if (has_race(longer)) return longer;
    }
  }

 private:
  std::uint32_t below(std::size_t limit) { return random_() % limit; }

  std::uint32_t thread() {
    constexpr std::array<std::uint32_t, 4> lanes{0, 1, 32, 63};
    return below(groups_) * script_group_size + lanes.at(below(lanes.size()));
  }

  Step access() {
    constexpr std::array actions{Action::read, Action::read, Action::write, Action::atomic_add,
                                 Action::atomic_load};
    const std::size_t choices = flavour_.fine ? 5 : 4;
    Step step{actions.at(below(has_fences_ ? 3 : choices)), thread(), 1 + below(2)};
    if (step.action <= Action::write)
      step.bytes = std::array{4U, 8U, 1U}.at(below(flavour_.mixed_sizes ? 3 : 2));
    step.offset = below(script_bytes / step.bytes) * step.bytes;
    return step;
  }

  Step ordering() {
    constexpr std::array actions{Action::barrier, Action::subgroup_barrier,
                                 Action::fence,   Action::signal,
                                 Action::await,   Action::await};
    Step step{.action = actions.at(below(flavour_.fine ? actions.size() : 1)),
              .thread = thread(),
              .memory = below(4),
              .ordered = below(3)};
    if (step.action == Action::fence && !has_fences_) step.action = Action::barrier;
    if (step.action == Action::await && flags_ == 0) step.action = Action::signal;
    if (step.action == Action::signal) step.offset = flags_++;
    if (step.action == Action::await) step.offset = flags_ - 1 - below(std::min(flags_, 2U));
    return step;
  }

  Flavour flavour_;
  std::mt19937 random_;
  std::uint32_t groups_;
  /// Between fences, atomics on the data would order accesses in a way that depends on the schedule. So a
  /// script has one or the other.
  bool has_fences_;
  std::uint32_t flags_ = 0;
};

class RaceModel : public testing::TestWithParam<Flavour> {
 protected:
  std::vector<Finding> run(Script script) {
    script.push_back({.bytes = 0});
    return rig_.launch(
        script_groups, script_group_size,
        {rig_.buffer(std::as_bytes(std::span(script))), rig_.zeros(script_bytes), rig_.zeros(4 * attempts)});
  }

 private:
  Rig rig_{interpreter,
           {GetParam().fine ? "-DFINE=1" : "-DFINE=0",
            GetParam().mixed_sizes ? "-DMIXED_SIZES=1" : "-DMIXED_SIZES=0"},
           2};
};

TEST_P(RaceModel, AgreesWithVectorClocks) {
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    Generator generator(GetParam(), seed);
    const Script script = generator.without_race();
    for (const Finding& finding : run(script)) FAIL() << "seed " << seed << ": " << finding.message;
    for (int variation = 0; variation < 4; ++variation) {
      const std::vector<Finding> findings = run(generator.with_race(script));
      ASSERT_FALSE(findings.empty()) << "seed " << seed << ", variation " << variation;
      for (const Finding& finding : findings) ASSERT_EQ(finding.kind, Kind::data_race) << finding.message;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Flavours, RaceModel,
                         testing::Values(Flavour{false, false}, Flavour{false, true}, Flavour{true, false},
                                         Flavour{true, true}));

}  // namespace
}  // namespace gridsan::test
