#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace gridsan {

struct NamedReport {
  std::string path;
  Report report;
};

/// Joins reports as if one command had made them all; `summarize` is left to do. Values of a sweep that none
/// has run become an `unsupported` finding. The result has a sweep only if the reports have just one between
/// them. Throws InputError if two have run the same value.
Report merge_reports(std::vector<NamedReport> reports);

}  // namespace gridsan
