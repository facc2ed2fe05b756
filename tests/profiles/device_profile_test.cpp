#include "profiles/device_profile.hpp"

#include <gmock/gmock.h>

#include "../support/scratch_file.hpp"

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
  EXPECT_THAT(complaint(base + "= 3"), HasSubstr("mine.toml:3: "));
  EXPECT_THAT(complaint("base = 'voodoo'"), HasSubstr(":1: `base` must be one of"));
  EXPECT_THAT(complaint(""), HasSubstr("`launch.subgroup_size` is missing"));
  EXPECT_THROW(load_profile("voodoo"), ProfileError);
  EXPECT_THROW(load_profile("absent/voodoo.toml"), ProfileError);
}

}  // namespace
}  // namespace gridsan
