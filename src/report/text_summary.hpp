#pragma once

#include <string>

#include "report/report.hpp"
#include "report/style.hpp"

namespace gridsan {

/// What follows the findings: the kernels, the devices, the sweep, and a line that sums it all up.
std::string render_summary(const Report& report, Style style);

}  // namespace gridsan
