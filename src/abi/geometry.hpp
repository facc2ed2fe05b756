#pragma once

#include <algorithm>
#include <cstdint>

#include "abi/signature.hpp"

namespace gridsan {

/// The most threads in a group, and lanes in a subgroup, that the engine can run.
inline constexpr std::uint32_t max_group_threads = 2048;
inline constexpr std::uint32_t max_subgroup_lanes = 64;

/// The shape of a valid launch. Where `group_size` does not divide `threads`, the last groups are short.
/// The number of threads in all fits 64 bits.
struct Geometry {
  std::uint32_t dimensions = 1;
  Dim3 threads{1, 1, 1};
  Dim3 group_size{1, 1, 1};
  Dim3 offset{0, 0, 0};
  bool may_sync_grid = true;  ///< False where the API needs a launch to ask for that, and it has not.

  [[nodiscard]] constexpr Dim3 groups() const {
    Dim3 count{};
    for (std::size_t axis = 0; axis < 3; ++axis)
      count[axis] = threads[axis] / group_size[axis] + (threads[axis] % group_size[axis] != 0 ? 1 : 0);
    return count;
  }

  /// The size of one group.
  [[nodiscard]] constexpr Dim3 shape_of(const Dim3& group) const {
    Dim3 shape{};
    for (std::size_t axis = 0; axis < 3; ++axis)
      shape[axis] = std::min(group_size[axis], threads[axis] - group[axis] * group_size[axis]);
    return shape;
  }
};

/// The place of the `index`th element of a box, counting along x first.
constexpr Dim3 position_in(const Dim3& box, std::uint64_t index) {
  return {index % box[0], index / box[0] % box[1], index / box[0] / box[1]};
}

/// What a kernel takes of a device, whatever its launch.
struct KernelResources {
  std::uint64_t shared_bytes = 0;   ///< For one group, without the arrays that a launch sizes.
  std::uint64_t private_bytes = 0;  ///< For one thread.
};

}  // namespace gridsan
