#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/sweep_space.hpp"
#include "values/expression.hpp"

namespace gridsan {

/// Every combination of the values of some names. With no name, it has one point.
class Sweep {
 public:
  /// Takes `NAME=` and a comma list of values and ranges `FROM..TO[:STEP]`. Throws InputError.
  void add(std::string_view text);

  [[nodiscard]] const std::vector<SweepAxis>& axes() const { return axes_; }
  [[nodiscard]] std::size_t size() const { return count_points(axes_); }
  [[nodiscard]] Bindings point(std::size_t index) const { return point_at(axes_, index); }

 private:
  std::vector<SweepAxis> axes_;
};

/// Reads `K/N`. Throws InputError.
Shard parse_shard(std::string_view text);

/// Replaces each `{NAME}` by its value. Other braces stay.
std::string substitute(std::string text, const Bindings& point);

}  // namespace gridsan
