// Draws the conclusions of a sweep from its outcomes.
#pragma once

#include <optional>
#include <string>

#include "report/report.hpp"

namespace gridsan {

/// What a finding alone makes of its point.
Outcome outcome_of(const Finding& finding);

/// What the pattern of a sweep is about: `failed` if any point did, or else `warned`, or else `passed`.
Outcome subject_of(const SweepReport& sweep);

/// Sets the patterns, and the sweep's smallest point with its command. That is the command of a finding at
/// that point, or else the one that the sweep had, if it had that point.
void summarize(Report& report);

/// `when N is odd`: a rule for the values that hit one finding, where the sweep has one name.
std::optional<std::string> rule_of(const Finding& finding, const SweepReport& sweep);

}  // namespace gridsan
