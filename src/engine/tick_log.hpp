#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "abi/stamp.hpp"

namespace gridsan {

/// Hands one worker's groups their ticks of global memory's time, and remembers whose each was.
class TickLog {
 public:
  /// The latest stretch that starts at or before some tick.
  struct Owner {
    Tick stretch_start;
    std::uint64_t group;
  };

  /// Ticks come from `source` in blocks, so that a group's are mostly consecutive.
  explicit TickLog(std::atomic<Tick>& source) : source_(source) {}

  /// Throws std::overflow_error if there are none left.
  Tick take(std::uint64_t group);
  [[nodiscard]] Tick last() const { return next_ - 1; }

  /// Of all the workers' answers, the one with the latest start is right. Any thread may ask.
  [[nodiscard]] std::optional<Owner> owner_of(Tick tick) const;

 private:
  /// Consecutive groups that took `stride` ticks each. The last may have taken any number.
  struct Stretch {
    Tick start;
    std::uint64_t first_group;
    std::uint64_t groups = 1;
    Tick stride = 1;
  };

  bool extend_stretch(std::uint64_t group);

  std::atomic<Tick>& source_;
  Tick next_ = 1;
  Tick block_end_ = 1;
  std::uint64_t group_ = 0;
  mutable std::mutex mutex_;
  std::vector<Stretch> stretches_;
};

}  // namespace gridsan
