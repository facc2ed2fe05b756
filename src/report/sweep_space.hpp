// The points of a sweep, and how they are numbered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace gridsan {

inline constexpr std::size_t most_sweep_points = 10'000'000;

struct SweepAxis {
  std::string name;
  std::vector<std::int64_t> values;  ///< In the order given; not empty.

  bool operator==(const SweepAxis&) const = default;
};

using SweepPoint = std::map<std::string, std::int64_t>;

/// Every combination of the values. With no axis, that is one.
std::size_t count_points(std::span<const SweepAxis> axes);

/// The last axis changes fastest.
SweepPoint point_at(std::span<const SweepAxis> axes, std::size_t index);

/// `N = 3, M = 4`
std::string describe(const SweepPoint& point);

/// One of the parts that a sweep is dealt into, point by point, so that each gets its share of large values.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  /// How many of a sweep's points are this shard's, and which is its `nth`.
  [[nodiscard]] std::size_t share_of(std::size_t points) const { return (points + count - number) / count; }
  [[nodiscard]] std::size_t index_of(std::size_t nth) const { return nth * count + number - 1; }
};

}  // namespace gridsan
