// Small drawings for the terminal, in ASCII. Each is indented, and ends its last line.
#pragma once

#include <string>

#include "explain/explanation.hpp"
#include "explain/measurement.hpp"

namespace gridsan {

/// The groups of the grid, and the lanes of the last one.
std::string draw_split(const Split& split, const ApiRules& api);

/// The units that have work, and how full each wave is.
std::string draw_usage(const Usage& usage, const DeviceProfile& device);

std::string draw_coverage(const Coverage& coverage);
inline constexpr std::string_view coverage_legend =
    "r read   w written   b both   . untouched   capitals: some of the mark's elements are untouched";

/// `share` of `width` marks, and at least one unless it is 0.
std::string draw_bar(double share, std::size_t width);

}  // namespace gridsan
