#include "explain/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "explain/prose.hpp"
#include "report/style.hpp"

namespace gridsan {
namespace {

constexpr std::uint64_t most_columns = 64;
constexpr std::uint64_t most_rows = 8;
constexpr std::size_t bar_width = 32;

std::string row(std::string_view label, std::string_view marks, std::string_view remark = "") {
  return fmt::format("  {:>18}  {}{}{}\n", label, marks, remark.empty() ? "" : "  ", remark);
}

/// The rows from 0 to `count`, of which those in the middle are left out if they are many.
template <class Draw>
std::string some_rows(std::uint64_t count, const Draw& draw) {
  constexpr std::uint64_t most_shown = 4;
  std::string text;
  for (std::uint64_t index = 0; index < count; ++index) {
    if (count > most_shown && index == 1) {
      text += row("...", "...");
      index = count - 2;
    }
    text += draw(index);
  }
  return text;
}

Tiling terminal_tiling(std::uint64_t width, std::uint64_t height) {
  return {width, height, divide_rounding_up(width, most_columns), divide_rounding_up(height, most_rows)};
}

/// Of a grid in three dimensions, the last layer.
std::string draw_groups(const Split& split, const ApiRules& api) {
  const Geometry& geometry = split.geometry;
  const Dim3 groups = geometry.groups();
  const Tiling tiling = terminal_tiling(groups[0], groups[1]);
  const auto is_short = [&](std::size_t axis) {
    return split.last_group.at(axis) < geometry.group_size.at(axis);
  };
  std::string legend = split.short_groups != 0 ? "# full, + short" : "";
  if (tiling.tiles() != groups[0] * groups[1]) {
    legend += fmt::format(
        "{}a mark is {}", legend.empty() ? "" : "; ",
        size_words({tiling.tile_width, tiling.tile_height, 1}, std::min(geometry.dimensions, 2U)));
  }
  if (groups[2] > 1) legend += fmt::format("{}the last of {} layers", legend.empty() ? "" : "; ", groups[2]);

  std::string text;
  for (std::uint64_t y = 0; y < tiling.rows(); ++y) {
    std::string marks(tiling.columns(), is_short(2) || (y + 1 == tiling.rows() && is_short(1)) ? '+' : '#');
    if (is_short(0)) marks.back() = '+';
    text += row(y == 0 ? fmt::format("{}s", api.group) : "", marks);
  }
  return legend.empty() ? text : text + row("", legend);
}

char coverage_mark(const FateCounts& counts) {
  std::size_t fate = 0;
  for (std::size_t each = 0; each < counts.size(); ++each) fate |= counts.at(each) != 0 ? each : 0;
  return std::string_view(counts.front() != 0 ? ".RWB" : ".rwb")[fate];
}

}  // namespace

std::string draw_bar(double share, std::size_t width) {
  auto filled = static_cast<std::size_t>(std::lround(share * static_cast<double>(width)));
  if (share > 0 && share < 1)
    filled = std::clamp<std::size_t>(filled, 1, std::max<std::size_t>(width - 1, 1));
  return std::string(filled, '#') + std::string(width - filled, '.');
}

std::string draw_split(const Split& split, const ApiRules& api) {
  const std::uint64_t threads = volume(split.last_group);
  const std::uint64_t lanes = split.subgroup_size;
  return draw_groups(split, api) + "\n" +
         row("", fmt::format("the {}{}: # a {}, . an idle lane", split.groups > 1 ? "last " : "", api.group,
                             api.thread)) +
         some_rows(divide_rounding_up(threads, lanes), [&](std::uint64_t subgroup) {
           const std::uint64_t used = std::min(lanes, threads - subgroup * lanes);
           return row(fmt::format("{} {}", api.subgroup, subgroup),
                      std::string(used, '#') + std::string(lanes - used, '.'));
         });
}

std::string draw_usage(const Usage& usage, const DeviceProfile& device) {
  const double units = static_cast<double>(usage.units) / device.compute_units;
  std::string text = row(printable(device.unit.name) + "s", draw_bar(units, bar_width),
                         fmt::format("{} of {} have work", usage.units, device.compute_units));
  return text + some_rows(usage.waves, [&](std::uint64_t wave) {
           const std::uint64_t groups =
               wave + 1 == usage.waves ? usage.groups_in_last_wave : usage.occupancy.groups;
           return row(
               fmt::format("wave {}", wave + 1),
               draw_bar(static_cast<double>(groups) / static_cast<double>(usage.occupancy.groups), bar_width),
               fmt::format("{} of {}", groups, usage.occupancy.groups));
         });
}

std::string draw_coverage(const Coverage& coverage) {
  if (coverage.tiles.empty()) return "";
  const Tiling folded = terminal_tiling(coverage.tiling.columns(), coverage.tiling.rows());
  std::vector<FateCounts> marks(folded.tiles());
  for (std::size_t tile = 0; tile < coverage.tiles.size(); ++tile)
    for (std::size_t fate = 0; fate < marks.front().size(); ++fate)
      marks[folded.tile_of(tile)].at(fate) += coverage.tiles[tile].at(fate);

  std::string text;
  for (std::size_t mark = 0; mark < marks.size(); ++mark) {
    if (mark % folded.columns() == 0) text += "    ";
    text += coverage_mark(marks[mark]);
    if ((mark + 1) % folded.columns() == 0) text += '\n';
  }
  return text;
}

}  // namespace gridsan
