// The one place that decides whether a device takes a launch.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "abi/geometry.hpp"
#include "abi/signature.hpp"
#include "profiles/api.hpp"
#include "profiles/device_profile.hpp"
#include "profiles/occupancy.hpp"

namespace gridsan {

/// A launch's shape as the program asked for it. Beyond `dimensions`, sizes are 1 and offsets 0.
struct LaunchShape {
  std::uint32_t dimensions = 1;
  Dim3 threads{1, 1, 1};
  std::optional<Dim3> group_size;  ///< Chosen by the validator if absent.
  Dim3 offset{0, 0, 0};
  /// The shared memory that the program has allowed a group of this kernel, in place of the device's usual.
  std::optional<std::uint64_t> shared_limit;
  bool is_cooperative = false;  ///< All its groups must be resident at once.
  /// It was asked for by its threads and not by whole groups, which not every Metal device allows.
  bool counts_threads = false;
};

/// Why a launch is refused. Each API maps these to its own codes.
enum class LaunchFault : std::uint8_t {
  dimensions,
  empty_grid,
  grid_too_large,
  offset_too_large,
  empty_group,
  group_too_large,
  group_side_too_large,
  group_not_as_required,
  group_over_bound,
  not_divisible,
  shared_memory,
  private_memory,
  not_all_resident,
  subgroup_size,
  threads_not_countable,
  id_too_narrow,
};

struct LaunchRefusal {
  LaunchFault fault;
  std::string message;
  std::vector<std::string> notes;
  std::string help;
  std::optional<SourcePosition> parameter;  ///< The one at fault, if any is.
};

/// `needs.shared_bytes` includes the arrays that the launch sizes. An empty launch, where the device takes
/// one, is a geometry with no threads.
std::variant<Geometry, LaunchRefusal> validate_launch(const LaunchShape& shape, const KernelSignature& kernel,
                                                      const KernelResources& needs,
                                                      const DeviceProfile& device, const ApiRules& api);

}  // namespace gridsan
