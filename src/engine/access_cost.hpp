// What it costs a device to serve one access by the lanes of a subgroup. This is the textbook model: it knows
// nothing of caches, nor of how a compiler joins neighbouring accesses.
#pragma once

#include <cstdint>
#include <span>

#include "profiles/device_profile.hpp"

namespace gridsan {

// Where a profile has no figure, NVIDIA's stands in.
inline std::uint32_t banks_of(const DeviceProfile& device) { return device.shared_banks.value_or(32); }
inline std::uint32_t segment_bytes_of(const DeviceProfile& device) {
  return device.transaction_bytes.value_or(32);
}

struct LaneAccesses {
  std::uint64_t active = 0;                  ///< A bit for each lane.
  std::span<const std::uint64_t> addresses;  ///< By lane.
  std::uint32_t bytes = 0;                   ///< For each lane.
};

struct AccessCost {
  std::uint32_t actual = 0;
  std::uint32_t least = 0;
  bool is_bad = false;
};

/// In turns. Each bank gives one word of 4 bytes a turn, to all the lanes that want it. Lanes are served in
/// batches of as many as would take all the banks once.
AccessCost cost_in_banks(const LaneAccesses& accesses, std::uint32_t banks);

/// In aligned segments. One more than the least is not bad: a run of bytes takes that if it starts
/// mid-segment.
AccessCost cost_in_segments(const LaneAccesses& accesses, std::uint32_t segment_bytes);

}  // namespace gridsan
