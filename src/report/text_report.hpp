// The report for people.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "findings/finding_set.hpp"
#include "report/source_files.hpp"
#include "report/style.hpp"

namespace gridsan {

/// Ends with an empty line.
std::string render_finding(const Finding& finding, Style style, SourceFiles& files);

/// Every finding, and a line that sums them up.
std::string render_text(const Results& results, Style style);

/// Sorted values, as `--sweep` would take them: `1..63, 65, 128..1024:64`. A long list is cut short.
std::string render_values(std::span<const std::int64_t> values);

}  // namespace gridsan
