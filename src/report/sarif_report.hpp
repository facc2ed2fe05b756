// The report for code scanning services.
#pragma once

#include <string>

#include "report/report.hpp"

namespace gridsan {

/// SARIF 2.1.0. It leaves out suppressed findings.
std::string render_sarif(const Report& report);

}  // namespace gridsan
