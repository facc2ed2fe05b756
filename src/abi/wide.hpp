// Wide code runs a region for several threads at once, on the guess that nothing needs the engine. Where the
// guess fails, it gives up; the engine then undoes its stores, and runs those threads one by one. So only the
// scalar code ever reports, and what the wide code completes is free of races and cannot depend on the order.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gridsan {

struct GroupState;

inline constexpr std::uint32_t wide_lanes = 8;

/// Runs the threads from `first`, `wide_lanes` at a time, and gives the first that it has not run.
using WideFunction = std::uint32_t (*)(GroupState* group, std::uint32_t first, std::uint32_t end);

/// In the undo log, this follows the bytes that a store has replaced.
struct UndoRecord {
  std::byte* address;
  std::uint64_t bytes;
};

/// Loops give up when the log is this long. It has as much again for the stores outside them.
inline constexpr std::uint64_t undo_log_bytes = std::uint64_t{1} << 20;

/// What wide code may ask of the engine. It gives up if that is refused.
enum class Favour : std::uint8_t {
  lease,   ///< View, chunk.
  refuel,  ///< Nothing.
};

}  // namespace gridsan
