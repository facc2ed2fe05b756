#include "explain/nearest.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/tiling.hpp"

namespace gridsan {
namespace {

enum class Rounding : std::uint8_t { up, none, down };

/// Every group size that the device takes, the nearest in proportion to the one asked for first.
std::vector<Dim3> groups_by_distance(const LaunchShape& shape, const DeviceProfile& device) {
  const Dim3 wanted = shape.group_size.value_or(Dim3{device.subgroup_size, 1, 1});
  const auto distance = [&](const Dim3& group) {
    double sum = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double ratio = std::log2(static_cast<double>(group.at(axis)) /
                                     static_cast<double>(std::max<std::uint64_t>(wanted.at(axis), 1)));
      sum += ratio * ratio;
    }
    return sum;
  };
  const auto most = [&](std::size_t axis, std::uint64_t threads_so_far) {
    return axis < shape.dimensions
               ? std::min(device.max_group_size.at(axis), device.max_group_threads / threads_so_far)
               : 1;
  };

  std::vector<std::pair<double, Dim3>> ranked;
  for (std::uint64_t x = 1; x <= most(0, 1); ++x)
    for (std::uint64_t y = 1; y <= most(1, x); ++y)
      for (std::uint64_t z = 1; z <= most(2, x * y); ++z)
        ranked.emplace_back(distance({x, y, z}), Dim3{x, y, z});
  std::ranges::sort(ranked);
  std::vector<Dim3> groups(ranked.size());
  std::ranges::transform(ranked, groups.begin(), &std::pair<double, Dim3>::second);
  return groups;
}

LaunchShape reshaped(LaunchShape shape, const Dim3& group, Rounding rounding) {
  shape.group_size = group;
  shape.counts_threads = false;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::uint64_t& side = shape.threads.at(axis);
    const std::uint64_t over = side % group.at(axis);
    if (over == 0) continue;
    if (rounding == Rounding::none) shape.counts_threads = true;
    if (rounding == Rounding::down) side -= over;
    if (rounding == Rounding::up) side += std::min(group.at(axis) - over, ~side);
  }
  return shape;
}

std::vector<LaunchShape> launches_near(const Question& question, const LaunchShape& shape,
                                       const DeviceProfile& device) {
  const std::vector<Dim3> groups = groups_by_distance(shape, device);
  std::vector<LaunchShape> launches;
  for (const Rounding rounding : {Rounding::up, Rounding::none, Rounding::down}) {
    const auto works = [&](const Dim3& group) {
      return std::holds_alternative<Geometry>(judge(question, reshaped(shape, group, rounding), device));
    };
    const auto group = std::ranges::find_if(groups, works);
    // Rounding up leaves the most choice of groups, so if that finds none, nothing will.
    if (group == groups.end() && rounding == Rounding::up) break;
    if (group == groups.end()) continue;
    const LaunchShape launch = reshaped(shape, *group, rounding);
    const bool is_known = std::ranges::any_of(launches, [&](const LaunchShape& other) {
      return other.threads == launch.threads && other.group_size == launch.group_size;
    });
    if (!is_known && std::ranges::min(launch.threads) != 0) launches.push_back(launch);
  }
  return launches;
}

/// Nothing if there are too many to count.
std::optional<Dim3> in_a_line(const Dim3& size) {
  const std::optional<std::uint64_t> length = checked_volume(size);
  return length ? std::optional(Dim3{*length, 1, 1}) : std::nullopt;
}

}  // namespace

std::vector<LaunchShape> nearest_launches(const Question& question, const DeviceProfile& device) {
  LaunchShape shape = question.shape;
  std::vector<LaunchShape> launches = launches_near(question, shape, device);
  const std::optional<Dim3> line = in_a_line(shape.threads);
  if (!launches.empty() || shape.dimensions == 1 || !line) return launches;
  shape.dimensions = 1;
  shape.threads = *line;
  if (shape.group_size) shape.group_size = in_a_line(*shape.group_size);
  return launches_near(question, shape, device);
}

}  // namespace gridsan
