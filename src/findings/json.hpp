// A finding as one line of JSON, which is valid whatever bytes its strings hold.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "findings/finding.hpp"

namespace gridsan {

enum class JsonStrings : std::uint8_t {
  readable,  ///< Text, for reports. Bytes that are not UTF-8 are taken for Latin-1.
  exact,     ///< A character for each byte, so that paths and columns come back as they were.
};

std::string finding_to_json(const Finding& finding, JsonStrings strings);

/// Empty if `text` is no finding.
std::optional<Finding> finding_from_json(std::string_view text, JsonStrings strings);

}  // namespace gridsan
