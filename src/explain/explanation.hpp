// What a launch means on a device, worked out from its shape and the device's profile alone.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "profiles/launch_validator.hpp"
#include "profiles/occupancy.hpp"

namespace gridsan {

struct Question {
  ApiRules api;
  LaunchShape shape;
  KernelSignature kernel;  ///< It has no name if there is no kernel.
  KernelResources needs;   ///< With the arrays that the launch sizes.
  std::optional<std::uint32_t> registers;
  bool opts_in_to_shared = false;  ///< The kernel may have all that each device lets it ask for.
};

/// How a grid falls into groups and subgroups.
struct Split {
  Geometry geometry;
  std::uint32_t subgroup_size = 1;
  std::uint64_t groups = 0;
  std::uint64_t short_groups = 0;
  Dim3 last_group{};  ///< Its size. No group is smaller.
  std::uint64_t subgroups = 0;
  std::uint64_t idle_lanes = 0;  ///< Those of its subgroups that have no thread. It stops at 2^64 - 1.
};

/// The SIMD lanes of the CPU that a device is compared with: 8 cores, each with 16 lanes of 32 bits.
inline constexpr std::uint64_t cpu_cores = 8;
inline constexpr std::uint64_t cpu_lanes = 16 * cpu_cores;

/// An estimate of the arithmetic, with groups dealt evenly over the units. A step is each ALU, or each of a
/// CPU's lanes, doing one operation for one thread.
struct Contest {
  enum class Winner : std::uint8_t { cpu, neither, device };
  std::uint64_t busy_alus = 0;
  std::uint64_t device_steps = 0;
  std::uint64_t cpu_steps = 0;
  Winner winner = Winner::neither;
};

/// How much of the device a valid launch takes.
struct Usage {
  Occupancy occupancy;
  std::uint64_t waves = 0;
  std::uint64_t groups_in_last_wave = 0;
  std::uint64_t units = 0;    ///< That get a group.
  std::uint64_t threads = 0;  ///< Resident in the first wave.
  std::uint64_t room = 0;     ///< The most threads that the device holds; if that is unknown, in such groups.
  bool is_estimate = false;   ///< It rests on figures that no source confirms.
  std::optional<Contest> contest;  ///< Absent if the profile does not count the ALUs.

  [[nodiscard]] double share() const { return static_cast<double>(threads) / static_cast<double>(room); }
};

struct Explanation {
  DeviceProfile device;
  std::optional<LaunchRefusal> refusal;
  std::vector<LaunchShape> nearest;  ///< Valid launches, in place of one that is refused.
  std::optional<Split> split;        ///< Also of a refused launch, if it has groups to speak of.
  std::optional<Usage> usage;
};

/// `shape`, with the limit on shared memory that the question's kernel has on this device.
LaunchShape shape_on(const Question& question, LaunchShape shape, const DeviceProfile& device);

/// The validator's verdict, and beyond it, whether a group's registers fit a unit.
std::variant<Geometry, LaunchRefusal> judge(const Question& question, const LaunchShape& shape,
                                            const DeviceProfile& device);

Explanation explain(const Question& question, DeviceProfile device);

}  // namespace gridsan
