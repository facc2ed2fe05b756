// The report for people.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "report/source_files.hpp"
#include "report/style.hpp"

namespace gridsan {

/// Ends with an empty line.
std::string render_finding(const Finding& finding, Style style, SourceFiles& files);

/// "thread 3 of group 1". The finding must have a thread.
std::string thread_words(const Finding& finding);

/// All that a finding's notes tell: the kernel and thread, the values and devices that hit it, and its own.
std::vector<std::string> notes_of(const Finding& finding);

/// The findings, or the first `limit` of them unless that is 0, and then the summary.
std::string render_text(const Report& report, Style style, std::uint64_t limit = 0);

}  // namespace gridsan
