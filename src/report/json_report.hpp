// The report for programs.
#pragma once

#include <string>

#include "findings/finding_set.hpp"

namespace gridsan {

/// One finding to a line.
std::string render_json(const Results& results);

}  // namespace gridsan
