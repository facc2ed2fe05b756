#include "profiles/device_profile.hpp"

#include <gmock/gmock.h>

#include "../support/scratch_file.hpp"
#include "profiles/hazards.hpp"

namespace gridsan {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string complaint(const std::string& text) {
  try {
    load_profile(ScratchFile("mine.toml", text).path());
  } catch (const ProfileError& error) {
    return error.what();
  }
  return "none";
}

TEST(Profiles, EveryBuiltinFigureHasASource) {
  for (const std::string& name : builtin_profile_names())
    for (const Figure& figure : load_profile(name).figures)
      EXPECT_THAT(figure.source, HasSubstr(" ")) << name << " " << figure.key;
}

TEST(Profiles, Generic) {
  const DeviceProfile old = load_profile("generic-cl12");
  const DeviceProfile modern = load_profile("generic-cl30");
  EXPECT_EQ(modern.shared_bytes, 65536);
  EXPECT_EQ(modern.private_bytes, 524288);
  EXPECT_EQ(modern.opencl->device_version, 300);
  EXPECT_TRUE(modern.non_uniform_groups);
  EXPECT_FALSE(old.non_uniform_groups);
  EXPECT_THAT(modern.opencl->extensions, testing::IsSupersetOf({"cl_khr_fp16", "cl_khr_subgroups"}));
  EXPECT_THAT(old.opencl->extensions, Not(Contains("cl_khr_subgroups")));
  EXPECT_THAT(old.opencl->language_versions, testing::ElementsAre(100, 110, 120));
}

TEST(Profiles, Radeon) {
  const DeviceProfile device = load_profile("radeon-hd-7870");
  EXPECT_EQ(device.max_group_threads, 256);
  EXPECT_EQ(device.opencl->platform_version, 200);
  EXPECT_EQ(device.opencl->device_version, 120);
  EXPECT_EQ(device.figures.front().key, "launch.subgroup_size");
  EXPECT_FALSE(device.figures.front().confirmed);
}

TEST(Profiles, EachApiSeesItsOwnLimits) {
  EXPECT_EQ(load_profile("intel-uhd-630", sycl_rules).max_group_threads, 256);
  EXPECT_EQ(load_profile("intel-uhd-630", metal_rules).max_group_threads, 1024);
  EXPECT_EQ(load_profile("intel-uhd-630", metal_rules).shared_bytes, 32768);
  EXPECT_EQ(load_profile("mi250").max_group_threads, 1024);
  EXPECT_EQ(load_profile("mi250", opencl_rules).max_group_threads, 256);
  EXPECT_EQ(load_profile("mi250", opencl_rules, "launch.max_group_threads = 512").max_group_threads, 512);
  EXPECT_EQ(load_profile("", metal_rules).metal->apple_family, 7);
  EXPECT_THAT(devices_serving(cuda_rules),
              testing::ElementsAre("a100", "8800-gtx", "gtx-280", "h100", "rtx-4090", "t4"));
  EXPECT_THAT(
      [] { load_profile("apple-m1", cuda_rules); },
      testing::ThrowsMessage<ProfileError>(HasSubstr("apple-m1 has no CUDA\nthese have CUDA: a100, ")));
}

TEST(Profiles, TheDeviceHoldsWhatItsUnitsDo) {
  const DeviceProfile t4 = load_profile("t4");
  EXPECT_EQ(t4.resident_groups, 40 * 16);
  EXPECT_EQ(t4.resident_threads, 40 * 1024);
  EXPECT_EQ(t4.resident_shared_bytes, 40 * 65536);
  EXPECT_EQ(load_profile("intel-uhd-630", opencl_rules, "launch.subgroup_size = 8").resident_threads,
            3 * 56 * 8);
}

TEST(Hazards, EachIsGivenOnItsDriverAndPastItsBound) {
  const auto met = [](const char* name, const ApiRules& api, Dim3 threads, Dim3 group,
                      std::uint64_t shared = 0) {
    const std::vector findings = launch_hazards({.dimensions = 3, .threads = threads, .group_size = group},
                                                {.shared_bytes = shared}, load_profile(name, api), api);
    return findings.empty() ? "" : findings.front().identity;
  };
  constexpr std::uint64_t giga = 1U << 30U;
  EXPECT_EQ(met("mac-metal2", metal_rules, {4, 4, 1}, {8, 8, 1}), "small-grid");
  EXPECT_EQ(met("mac-metal2", metal_rules, {9, 8, 1}, {8, 8, 1}), "");
  EXPECT_EQ(met("apple-m1", metal_rules, {4, 4, 1}, {8, 8, 1}), "");
  EXPECT_EQ(met("radeon-hd-7870", opencl_rules, {100, 1, 1}, {64, 1, 1}), "short-group");
  EXPECT_EQ(met("radeon-hd-7870", opencl_rules, {128, 1, 1}, {0, 1, 1}), "");
  EXPECT_EQ(met("radeon-hd-7870", sycl_rules, {100, 1, 1}, {64, 1, 1}), "");
  EXPECT_EQ(met("mi250", opencl_rules, {giga, 5, 1}, {64, 1, 1}), "huge-launch");
  EXPECT_EQ(met("mi250", opencl_rules, {giga, 4, 1}, {64, 1, 1}), "");
  EXPECT_EQ(met("t4", opencl_rules, {2 * giga + 64, 1, 1}, {64, 1, 1}), "long-line");
  EXPECT_EQ(met("t4", opencl_rules, {2 * giga, 1, 1}, {64, 1, 1}), "");
  EXPECT_EQ(met("t4", cuda_rules, {4 * giga, 1, 1}, {64, 1, 1}), "");
  EXPECT_EQ(met("h100", opencl_rules, {4 * giga, 1, 1}, {64, 1, 1}), "");
  EXPECT_EQ(met("mac-radeon", opencl_rules, {64, 1, 1}, {64, 1, 1}, 65536), "local-memory");
  EXPECT_EQ(met("mac-radeon", opencl_rules, {64, 1, 1}, {64, 1, 1}, 32768), "");
}

TEST(Profiles, AFileBuildsOnABase) {
  const ScratchFile file("mine.toml",
                         "base = 'generic-cl30'\nmemory.shared = 100\nopencl.more_extensions = ['x']\n");
  const DeviceProfile device = load_profile(file.path());
  EXPECT_EQ(device.shared_bytes, 100);
  EXPECT_EQ(device.max_group_threads, 1024);
  EXPECT_THAT(device.opencl->extensions, testing::IsSupersetOf({"cl_khr_fp16", "cl_khr_subgroups", "x"}));
}

TEST(Profiles, MistakesAreNamedByKeyAndLine) {
  const std::string base = "base = 'generic-cl12'\n[launch]\n";
  EXPECT_THAT(complaint(base + "subgroup = 8"), HasSubstr("mine.toml:3: `launch.subgroup` is no key"));
  EXPECT_THAT(complaint(base + "subgroup_size = 24"),
              HasSubstr(":3: `launch.subgroup_size` must be a power"));
  EXPECT_THAT(complaint(base + "subgroup_size = '8'"),
              HasSubstr(":3: `launch.subgroup_size` must be a number"));
  EXPECT_THAT(complaint(base + "max_group_size = [1, 2]"),
              HasSubstr(":3: `launch.max_group_size` must be three"));
  EXPECT_THAT(complaint(base + "id_bits = { source = 'x' }"),
              HasSubstr(":3: `launch.id_bits` has no `value`"));
  EXPECT_THAT(complaint(base + "[memory]\nshared = '4 KB'"), HasSubstr(":4: `memory.shared` must be a size"));
  EXPECT_THAT(complaint(base + "shared = 8"), HasSubstr("did you mean `"));
  EXPECT_THAT(complaint(base + "[opencl.launch]\nid_bits = 8"),
              HasSubstr(":4: `opencl.launch.id_bits` must be 32"));
  EXPECT_THAT(complaint(base + "[metal]\nfamilies = ['M1']"), HasSubstr(":4: `metal.families` takes names"));
  EXPECT_THAT(complaint(base + "[hazards.x]\napis = ['OpenCL']"),
              HasSubstr(":4: `hazards.x.trigger` is missing"));
  EXPECT_THAT(complaint(base + "= 3"), HasSubstr("mine.toml:3: "));
  EXPECT_THAT(complaint("base = 'voodoo'"), HasSubstr(":1: `base` must be one of"));
  EXPECT_THAT(complaint(""), HasSubstr("`launch.subgroup_size` is missing"));
  EXPECT_THROW(load_profile("voodoo"), ProfileError);
  EXPECT_THROW(load_profile("absent/voodoo.toml"), ProfileError);
}

}  // namespace
}  // namespace gridsan
