// Where the findings of a host program's process go.
#pragma once

#include <memory>
#include <string>

#include "findings/finding.hpp"

namespace gridsan {

/// The journal at that path. With no path, or none that opens, there is no `gridsan run` to read it: then
/// the sink prints each defect on standard error when it is first met.
std::unique_ptr<FindingSink> make_process_sink(const std::string& journal);

/// From now on, findings that are printed decide the status with which this process exits, as they would that
/// of `gridsan run`.
void let_findings_set_exit_status();

}  // namespace gridsan
