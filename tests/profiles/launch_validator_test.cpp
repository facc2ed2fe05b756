#include "profiles/launch_validator.hpp"

#include <gmock/gmock.h>

#include "profiles/occupancy.hpp"

namespace gridsan {
namespace {

using enum LaunchFault;
using testing::HasSubstr;

LaunchShape line(std::uint64_t threads, std::uint64_t group) {
  return {.threads = {threads, 1, 1}, .group_size = Dim3{group, 1, 1}};
}

struct Validation : testing::Test {
  DeviceProfile device = load_profile("generic-cl30");
  KernelSignature kernel;
  KernelResources needs;
  ApiRules api = opencl_rules;

  auto validate(const LaunchShape& shape) const { return validate_launch(shape, kernel, needs, device, api); }
  Geometry geometry(const LaunchShape& shape) const { return std::get<Geometry>(validate(shape)); }
  LaunchRefusal refusal(const LaunchShape& shape) const { return std::get<LaunchRefusal>(validate(shape)); }
};

TEST_F(Validation, ShortGroupsNeedBothTheDeviceAndTheProgram) {
  EXPECT_EQ(refusal(line(100, 64)).fault, not_divisible);
  EXPECT_THAT(refusal(line(100, 64)).help,
              testing::AllOf(HasSubstr("128 threads"), HasSubstr("groups of 50")));
  kernel.allows_non_uniform_groups = true;
  EXPECT_EQ(geometry(line(100, 64)).groups(), (Dim3{2, 1, 1}));
  device = load_profile("generic-cl12");
  EXPECT_EQ(refusal(line(100, 64)).fault, not_divisible);
}

TEST_F(Validation, GridsCountedInGroups) {
  device = load_profile("gtx-280");
  EXPECT_EQ(geometry(line(65535UL * 512, 512)).groups()[0], 65535);
  EXPECT_EQ(refusal(line(65536, 1)).fault, grid_too_large);
  EXPECT_EQ(refusal({.dimensions = 3, .threads = {1, 1, 2}, .group_size = Dim3{1, 1, 1}}).fault,
            grid_too_large);
}

TEST_F(Validation, AKernelsOwnBound) {
  kernel.most_group_threads = 128;
  EXPECT_EQ(geometry(line(128, 128)).groups()[0], 1);
  EXPECT_EQ(refusal(line(129, 129)).fault, group_over_bound);
}

TEST_F(Validation, MoreSharedMemoryByOptingIn) {
  device = load_profile("a100");
  needs.shared_bytes = 65536;
  LaunchShape shape = line(32, 32);
  EXPECT_THAT(std::get<LaunchRefusal>(validate_launch(shape, kernel, needs, device, cuda_rules)).help,
              HasSubstr("cudaFuncSetAttribute"));
  shape.shared_limit = 65536;
  EXPECT_EQ(geometry(shape).groups()[0], 1);
}

TEST_F(Validation, CooperativeLaunchesMustBeResident) {
  device = load_profile("a100");
  LaunchShape shape = line(216UL * 1024, 1024);
  shape.is_cooperative = true;
  EXPECT_EQ(geometry(shape).groups()[0], 216);
  shape.threads[0] += 1024;
  EXPECT_EQ(refusal(shape).fault, not_all_resident);
}

TEST_F(Validation, EmptyLaunches) {
  EXPECT_EQ(volume(geometry(line(0, 64)).groups()), 0);
  EXPECT_EQ(refusal(line(64, 0)).fault, empty_group);
  device = load_profile("generic-cl12");
  EXPECT_EQ(refusal(line(0, 64)).fault, empty_grid);
}

TEST_F(Validation, ChosenGroupsDivideTheGridAndFit) {
  for (std::uint64_t width = 1; width < 600; width += 7) {
    const Dim3 group = geometry({.dimensions = 3, .threads = {width, 48, 5}}).group_size;
    EXPECT_TRUE(width % group[0] == 0 && 48 % group[1] == 0 && 5 % group[2] == 0 && volume(group) <= 256)
        << width;
  }
  EXPECT_EQ(geometry({.threads = {1000, 1, 1}}).group_size[0], 250);
}

TEST_F(Validation, RequiredGroupSize) {
  kernel.required_group_size = {8, 1, 1};
  EXPECT_EQ(refusal(line(64, 16)).fault, group_not_as_required);
  EXPECT_EQ(geometry({.threads = {64, 1, 1}}).group_size[0], 8);
  device = load_profile("generic-cl12");
  EXPECT_EQ(refusal({.threads = {64, 1, 1}}).fault, group_not_as_required);
}

TEST_F(Validation, Limits) {
  constexpr std::uint64_t big = std::uint64_t{1} << 32U;
  EXPECT_EQ(refusal({.dimensions = 4}).fault, dimensions);
  EXPECT_EQ(refusal(line(2048, 2048)).fault, group_too_large);
  EXPECT_EQ(refusal({.dimensions = 2, .group_size = Dim3{big, big, 1}}).fault, group_too_large);
  EXPECT_EQ(refusal({.dimensions = 2, .threads = {big, big, 1}}).fault, grid_too_large);
  EXPECT_EQ(geometry(line(big, 1024)).threads[0], big);
  device = load_profile("radeon-hd-7870");
  EXPECT_EQ(refusal(line(big, 64)).fault, grid_too_large);
  EXPECT_EQ(refusal({.threads = {8, 1, 1}, .offset = {big - 4, 0, 0}}).fault, offset_too_large);
  device.max_group_size[0] = 16;
  EXPECT_EQ(refusal(line(64, 32)).fault, group_side_too_large);
}

TEST_F(Validation, Memory) {
  needs = {.shared_bytes = device.shared_bytes, .private_bytes = device.private_bytes};
  EXPECT_EQ(geometry(line(1, 1)).threads[0], 1);
  ++needs.private_bytes;
  EXPECT_EQ(refusal(line(1, 1)).fault, private_memory);
  ++needs.shared_bytes;
  EXPECT_EQ(refusal(line(1, 1)).fault, shared_memory);
}

TEST_F(Validation, SyclHasNoShortGroupsAnywhere) {
  api = sycl_rules;
  kernel.allows_non_uniform_groups = true;
  EXPECT_THAT(refusal(line(100, 64)).notes, testing::Contains(HasSubstr("on every device")));
}

TEST_F(Validation, ARequiredSubgroupSizeIsOneOfTheDevices) {
  kernel.required_subgroup_size = 16;
  EXPECT_EQ(refusal(line(64, 64)).fault, subgroup_size);
  device = load_profile("intel-uhd-630");
  EXPECT_EQ(geometry(line(64, 64)).groups()[0], 1);
}

TEST_F(Validation, CountingThreadsInMetalNeedsShortGroups) {
  api = metal_rules;
  device = load_profile("apple-m1");
  LaunchShape shape = line(1000, 32);
  shape.counts_threads = true;
  EXPECT_EQ(geometry(shape).groups()[0], 32);
  device = load_profile("apple-a10");
  shape.threads[0] = 1024;
  EXPECT_EQ(refusal(shape).fault, threads_not_countable);
  EXPECT_EQ(geometry(line(1024, 32)).groups()[0], 32);
}

TEST_F(Validation, AnIdHasAComponentForEachDimensionOfWhatItCounts) {
  api = metal_rules;
  const LaunchShape row_of_tiles{.dimensions = 2, .threads = {64, 8, 1}, .group_size = Dim3{32, 8, 1}};
  const LaunchShape column_of_rows{.dimensions = 2, .threads = {32, 8, 1}, .group_size = Dim3{32, 1, 1}};
  kernel.ids = {{"id", "uint", "thread_position_in_grid", 1, {"a.metal", 7}}};
  EXPECT_THAT(
      refusal(row_of_tiles).notes,
      testing::Contains(HasSubstr("component 1: 8 must be <= 1 for id [[ thread_position_in_grid ]]")));
  EXPECT_THAT(refusal(row_of_tiles).help, testing::AllOf(HasSubstr("uint2 id"), HasSubstr("512 threads")));
  EXPECT_EQ(refusal(row_of_tiles).parameter->line, 7);

  kernel.ids[0].attribute = "threadgroup_position_in_grid";
  EXPECT_EQ(geometry(row_of_tiles).groups()[0], 2);
  EXPECT_EQ(refusal(column_of_rows).fault, id_too_narrow);
  kernel.ids[0].attribute = "thread_position_in_threadgroup";
  EXPECT_EQ(refusal(row_of_tiles).fault, id_too_narrow);
  EXPECT_EQ(geometry(column_of_rows).groups()[1], 8);
  kernel.ids[0].components = 0;
  EXPECT_EQ(geometry(row_of_tiles).groups()[0], 2);
}

TEST_F(Validation, ResidentGroups) {
  EXPECT_EQ(resident_groups(geometry(line(1024, 1024)), needs, device), 1024);
  device = load_profile("radeon-hd-7870");
  EXPECT_EQ(resident_groups(geometry(line(1, 1)), needs, device), 800);
  EXPECT_EQ(resident_groups(geometry(line(200, 200)), needs, device), 200);
  needs.shared_bytes = 24576;
  EXPECT_EQ(resident_groups(geometry(line(1, 1)), needs, device), 40);
}

}  // namespace
}  // namespace gridsan
