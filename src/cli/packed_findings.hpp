// Lets `pack` and `unpack` take what holds findings, on its way from a process to the one that forked it.
#pragma once

#include <string>

#include "findings/json.hpp"
#include "support/archive.hpp"

namespace gridsan::archive {

template <>
inline void write(std::string& bytes, const Finding& value) {
  write(bytes, finding_to_json(value, JsonStrings::exact));
}

template <>
inline Finding Reader::read<Finding>() {
  return finding_from_json(read<std::string>(), JsonStrings::exact).value();
}

}  // namespace gridsan::archive
