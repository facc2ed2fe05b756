#include "report/json_report.hpp"

#include <fmt/core.h>

#include "findings/json.hpp"

namespace gridsan {

std::string render_json(const Results& results) {
  std::string findings;
  for (const Finding& finding : results.findings)
    findings += (findings.empty() ? "\n    " : ",\n    ") + finding_to_json(finding, JsonStrings::readable);
  if (!findings.empty()) findings += "\n  ";
  return fmt::format(R"({{
  "schema": 1,
  "findings": [{}],
  "summary": {{"errors": {}, "warnings": {}, "launches": {}}}
}}
)",
                     findings, results.count(Severity::error), results.count(Severity::warning),
                     results.launches);
}

}  // namespace gridsan
