#include "explain/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "explain/nearest.hpp"
#include "support/tiling.hpp"

namespace gridsan {
namespace {

/// A group that is larger than this is a slip, and drawing it would teach nothing.
constexpr std::uint64_t largest_drawn_group = 1 << 14;
/// A launch that takes less of the device than this has too little work to repay its dispatch.
constexpr double small_share = 0.1;
/// A CPU's clock is two or three times a GPU's, so the device must take this many times fewer steps to win.
constexpr std::uint64_t winning_margin = 4;

std::uint64_t saturating_product(std::uint64_t left, std::uint64_t right) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(left, right, &product) ? ~std::uint64_t{0} : product;
}

GroupNeeds needs_of(const Question& question, const Geometry& geometry, const DeviceProfile& device) {
  return {.threads = volume(geometry.group_size),
          .subgroup_size = subgroup_size_of(question.kernel, device),
          .shared_bytes = question.needs.shared_bytes,
          .registers = question.registers};
}

std::optional<Split> split_of(const Geometry& geometry, std::uint32_t subgroup_size) {
  const std::uint64_t threads = checked_volume(geometry.threads).value_or(0);
  const std::uint64_t group_threads = checked_volume(geometry.group_size).value_or(0);
  if (threads == 0 || group_threads == 0 || group_threads > largest_drawn_group) return std::nullopt;

  const Dim3 groups = geometry.groups();
  Split split{.geometry = geometry,
              .subgroup_size = subgroup_size,
              .groups = volume(groups),
              .last_group = geometry.shape_of({groups[0] - 1, groups[1] - 1, groups[2] - 1})};
  // Along each axis a group is the last or it is not, so there are eight kinds.
  for (unsigned last_along = 0; last_along < 8; ++last_along) {
    std::uint64_t count = 1;
    std::uint64_t size = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const bool is_last = (last_along >> axis & 1U) != 0;
      count *= is_last ? 1 : groups.at(axis) - 1;
      size *= (is_last ? split.last_group : geometry.group_size).at(axis);
    }
    const std::uint64_t subgroups = divide_rounding_up(size, subgroup_size);
    split.short_groups += size < group_threads ? count : 0;
    split.subgroups += count * subgroups;
    split.idle_lanes +=
        std::min(saturating_product(count, subgroups * subgroup_size - size), ~split.idle_lanes);
  }
  return split;
}

Contest contest_of(const Split& split, const Usage& usage, const DeviceProfile& device) {
  const auto threads = static_cast<double>(volume(split.geometry.threads));
  const double lanes = static_cast<double>(split.subgroups) * split.subgroup_size;
  const double group_lanes = lanes / static_cast<double>(split.groups);
  const double unit_alus = static_cast<double>(*device.fp32_alus) / device.compute_units;
  const double resident_lanes =
      group_lanes * static_cast<double>(std::min(split.groups, usage.occupancy.groups));
  const double busy =
      std::min(unit_alus * static_cast<double>(usage.units), resident_lanes) * threads / lanes;
  const double busiest_unit =
      group_lanes * static_cast<double>(divide_rounding_up(split.groups, usage.units));

  Contest contest{
      .busy_alus = static_cast<std::uint64_t>(std::ceil(busy)),
      .device_steps = static_cast<std::uint64_t>(std::min(std::ceil(busiest_unit / unit_alus), 0x1p63)),
      .cpu_steps = divide_rounding_up(volume(split.geometry.threads), cpu_lanes)};
  if (usage.waves == 1 && usage.share() < small_share)
    contest.winner = Contest::Winner::cpu;
  else if (2 * usage.units > device.compute_units &&
           contest.cpu_steps / winning_margin >= contest.device_steps)
    contest.winner = Contest::Winner::device;
  return contest;
}

bool is_residency_confirmed(const DeviceProfile& device) {
  return std::ranges::all_of(device.figures, [](const Figure& figure) {
    return figure.confirmed || !(figure.key.starts_with("resident.") || figure.key.starts_with("unit."));
  });
}

Usage usage_of(const Question& question, const Split& split, const DeviceProfile& device) {
  const std::uint64_t group_threads = volume(split.geometry.group_size);
  Usage usage{.occupancy = occupancy_of(needs_of(question, split.geometry, device), device),
              .units = std::min<std::uint64_t>(split.groups, device.compute_units),
              .is_estimate = !is_residency_confirmed(device)};
  // The engine too takes it that a device holds one group of any launch that it accepts.
  const std::uint64_t held = usage.occupancy.groups = std::max<std::uint64_t>(usage.occupancy.groups, 1);
  usage.waves = divide_rounding_up(split.groups, held);
  usage.groups_in_last_wave = split.groups - (usage.waves - 1) * held;
  usage.threads = std::min(volume(split.geometry.threads), held * group_threads);
  usage.room = std::max(device.resident_threads.value_or(0), held * group_threads);
  if (device.fp32_alus) usage.contest = contest_of(split, usage, device);
  return usage;
}

}  // namespace

LaunchShape shape_on(const Question& question, LaunchShape shape, const DeviceProfile& device) {
  if (question.opts_in_to_shared && !question.api.asks_for_more_shared.empty())
    shape.shared_limit = device.opt_in_shared_bytes;
  return shape;
}

std::variant<Geometry, LaunchRefusal> judge(const Question& question, const LaunchShape& shape,
                                            const DeviceProfile& device) {
  auto verdict = validate_launch(shape_on(question, shape, device), question.kernel, question.needs, device,
                                 question.api);
  const Geometry* const geometry = std::get_if<Geometry>(&verdict);
  if (geometry == nullptr) return verdict;
  for (const Occupancy::Bound& bound : occupancy_of(needs_of(question, *geometry, device), device).bounds) {
    if (bound.resource != Occupancy::Resource::registers || bound.groups != 0) continue;
    return LaunchRefusal{
        .fault = LaunchFault::group_over_bound,
        .message =
            fmt::format("a group of {} threads with {} registers each does not fit one {} of {}",
                        volume(geometry->group_size), *question.registers, device.unit.name, device.name),
        .help = "use smaller groups, or have the compiler use fewer registers"};
  }
  return verdict;
}

Explanation explain(const Question& question, DeviceProfile device) {
  const LaunchShape& shape = question.shape;
  const std::uint32_t subgroup_size = subgroup_size_of(question.kernel, device);
  Explanation explanation;
  auto verdict = judge(question, shape, device);
  if (const Geometry* const geometry = std::get_if<Geometry>(&verdict)) {
    explanation.split = split_of(*geometry, subgroup_size);
    if (explanation.split) explanation.usage = usage_of(question, *explanation.split, device);
  } else {
    explanation.refusal = std::get<LaunchRefusal>(std::move(verdict));
    explanation.nearest = nearest_launches(question, device);
    if (shape.group_size) {
      explanation.split = split_of(
          {.dimensions = shape.dimensions, .threads = shape.threads, .group_size = *shape.group_size},
          subgroup_size);
    }
  }
  explanation.device = std::move(device);
  return explanation;
}

}  // namespace gridsan
