// The report for the test pages of CI services.
#pragma once

#include <string>

#include "report/report.hpp"

namespace gridsan {

/// JUnit XML with a test case for each finding, and one for the run as a whole.
std::string render_junit(const Report& report);

}  // namespace gridsan
