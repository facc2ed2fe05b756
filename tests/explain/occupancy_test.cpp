#include "profiles/occupancy.hpp"

#include <gtest/gtest.h>

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#endif

namespace gridsan {
namespace {

std::uint64_t groups_on_a_unit(const DeviceProfile& device, std::uint64_t threads, std::uint64_t shared_bytes,
                               std::optional<std::uint32_t> registers = std::nullopt) {
  return occupancy_of({threads, device.subgroup_size, shared_bytes, registers}, device).groups /
         device.compute_units;
}

TEST(Occupancy, EachResourceCanBeTheLimit) {
  const DeviceProfile a100 = load_profile("a100");
  EXPECT_EQ(groups_on_a_unit(a100, 32, 0), 32);
  EXPECT_EQ(groups_on_a_unit(a100, 65, 0), 21);
  EXPECT_EQ(groups_on_a_unit(a100, 64, 20000), 7);
  EXPECT_EQ(groups_on_a_unit(a100, 256, 0, 64), 4);
  EXPECT_EQ(groups_on_a_unit(a100, 1024, 0, 65), 0);

  const DeviceProfile intel = load_profile("intel-uhd-630");
  EXPECT_EQ(groups_on_a_unit(intel, 16, 0), 56);
  EXPECT_EQ(groups_on_a_unit(intel, 16, 4), 32);
}

#if __has_include(<cuda_occupancy.h>)

/// As NVIDIA's table of compute capabilities has it, so that a slip in a profile shows too.
struct Card {
  const char* profile;
  int major;
  int minor;
  int unit_threads;
  std::size_t unit_kib;
  std::size_t reserved_bytes;
};

cudaOccDeviceProp properties_of(const Card& card) {
  cudaOccDeviceProp properties;
  properties.computeMajor = card.major;
  properties.computeMinor = card.minor;
  properties.maxThreadsPerBlock = 1024;
  properties.maxThreadsPerMultiprocessor = card.unit_threads;
  properties.regsPerBlock = properties.regsPerMultiprocessor = 65536;
  properties.warpSize = 32;
  properties.sharedMemPerBlock = 49152;
  properties.sharedMemPerMultiprocessor = card.unit_kib * 1024;
  properties.sharedMemPerBlockOptin = properties.sharedMemPerMultiprocessor - card.reserved_bytes;
  properties.reservedSharedMemPerBlock = card.reserved_bytes;
  properties.numSms = 1;
  return properties;
}

int calculated(const cudaOccDeviceProp& properties, int threads, std::size_t shared_bytes, int registers) {
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = 1024;
  kernel.numRegs = registers;
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = properties.sharedMemPerBlockOptin;
  kernel.numBlockBarriers = 1;
  const cudaOccDeviceState state;
  cudaOccResult result{};
  const cudaOccError error =
      cudaOccMaxActiveBlocksPerMultiprocessor(&result, &properties, &kernel, &state, threads, shared_bytes);
  return error == CUDA_OCC_SUCCESS ? result.activeBlocksPerMultiprocessor : -1;
}

// The calculator knows no device as old as the GTX 280.
TEST(Occupancy, AgreesWithTheToolkitsCalculator) {
  for (const Card& card : {Card{"t4", 7, 5, 1024, 64, 0}, Card{"a100", 8, 0, 2048, 164, 1024},
                           Card{"rtx-4090", 8, 9, 1536, 100, 1024}, Card{"h100", 9, 0, 2048, 228, 1024}}) {
    const DeviceProfile device = load_profile(card.profile, cuda_rules);
    const cudaOccDeviceProp properties = properties_of(card);
    for (int threads = 1; threads <= 1024; ++threads) {
      for (std::size_t shared = 0; shared <= properties.sharedMemPerBlockOptin; shared += 251)
        ASSERT_EQ(groups_on_a_unit(device, threads, shared), calculated(properties, threads, shared, 0))
            << card.profile << ", " << threads << " threads, " << shared << " bytes";
      for (int registers = 1; registers <= 255; ++registers)
        ASSERT_EQ(groups_on_a_unit(device, threads, 0, registers),
                  calculated(properties, threads, 0, registers))
            << card.profile << ", " << threads << " threads, " << registers << " registers";
    }
  }
}

#else

TEST(Occupancy, AgreesWithTheToolkitsCalculator) { GTEST_SKIP() << "no CUDA toolkit is installed"; }

#endif

}  // namespace
}  // namespace gridsan
