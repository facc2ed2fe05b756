#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/expression.hpp"

namespace gridsan {

/// Every combination of the values of some names. With no name, it has one point.
class Sweep {
 public:
  /// Takes `NAME=` and a comma list of values and ranges `FROM..TO[:STEP]`. Throws InputError.
  void add(std::string_view text);

  [[nodiscard]] std::size_t size() const;
  /// The name that was added last changes fastest.
  [[nodiscard]] Bindings point(std::size_t index) const;

 private:
  struct Axis {
    std::string name;
    std::vector<std::int64_t> values;
  };
  std::vector<Axis> axes_;
};

/// Replaces each `{NAME}` by its value. Other braces stay.
std::string substitute(std::string text, const Bindings& point);

/// `N = 3, M = 4`
std::string describe(const Bindings& point);

}  // namespace gridsan
