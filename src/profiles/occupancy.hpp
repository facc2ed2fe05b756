// The one place that works out how many groups a device holds at once.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "abi/geometry.hpp"
#include "profiles/device_profile.hpp"

namespace gridsan {

/// What one group takes of the unit that it lives on.
struct GroupNeeds {
  std::uint64_t threads = 1;
  std::uint32_t subgroup_size = 1;
  std::uint64_t shared_bytes = 0;
  /// For each thread. Only the vendor's compiler knows them, so they set no bound unless they are given.
  std::optional<std::uint32_t> registers;
};

struct Occupancy {
  enum class Resource : std::uint8_t { groups, threads, shared_memory, registers };

  /// How many groups the whole device would hold, were this all that it could run out of.
  struct Bound {
    Resource resource;
    std::uint64_t groups;
  };

  std::vector<Bound> bounds;  ///< Those that the profile has figures for; there is at least one.
  std::uint64_t groups = 0;   ///< The least of them.
};

/// A group that has shared memory is taken to have barriers too.
Occupancy occupancy_of(const GroupNeeds& needs, const DeviceProfile& device);

/// How many groups of this launch the device holds at once; at least 1.
std::uint32_t resident_groups(const Geometry& geometry, const KernelResources& needs,
                              const DeviceProfile& device);

/// The lanes in a subgroup of this kernel.
inline std::uint32_t subgroup_size_of(const KernelSignature& kernel, const DeviceProfile& device) {
  return kernel.required_subgroup_size.value_or(device.subgroup_size);
}

}  // namespace gridsan
