// The report for programs. docs/report.schema.json describes it.
#pragma once

#include <string>
#include <string_view>

#include "report/report.hpp"

namespace gridsan {

/// One finding to a line. `more_members` is JSON such as `"launch": {…}, "measured": {…}`, for the top level.
std::string render_json(const Report& report, std::string_view more_members = {});

/// Reads that back. Throws InputError, which names `path`.
Report parse_json_report(std::string_view text, const std::string& path);

}  // namespace gridsan
