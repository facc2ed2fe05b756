// Findings are written with gridsan's words for the parts of a launch. These put them in an API's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "abi/signature.hpp"
#include "findings/finding.hpp"
#include "profiles/api.hpp"

namespace gridsan {

/// Replaces `thread`, `subgroup`, `group` and their plurals, if the API renames threads. What stands between
/// backquotes is code, and stays. Not for text that speaks of the host's threads.
std::string reworded(std::string_view text, const ApiRules& api);

/// The same for all that a finding says of a kernel.
void reword(Finding& finding, const ApiRules& api);

/// The sides of a launch in the order that its API writes them.
Dim3 as_written(Dim3 sides, std::uint32_t dimensions, const ApiRules& api);

/// `64`, `16x16`. A side beyond the dimensions is shown if it is not 1.
std::string sides_words(const Dim3& sides, std::uint32_t dimensions, const ApiRules& api);

/// `y`, or `dimension 0`. `axis` counts from the one that is fastest.
std::string axis_words(std::size_t axis, std::uint32_t dimensions, const ApiRules& api);

}  // namespace gridsan
