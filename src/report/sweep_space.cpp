#include "report/sweep_space.hpp"

#include <fmt/core.h>

namespace gridsan {

std::size_t count_points(std::span<const SweepAxis> axes) {
  std::size_t points = 1;
  for (const SweepAxis& axis : axes) points *= axis.values.size();
  return points;
}

SweepPoint point_at(std::span<const SweepAxis> axes, std::size_t index) {
  SweepPoint point;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    point[axis->name] = axis->values[index % axis->values.size()];
    index /= axis->values.size();
  }
  return point;
}

std::string describe(const SweepPoint& point) {
  std::string text;
  for (const auto& [name, value] : point)
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, value);
  return text;
}

}  // namespace gridsan
