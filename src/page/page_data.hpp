#pragma once

#include <string>
#include <string_view>

#include "report/report.hpp"

namespace gridsan {

/// The JSON that the page's script draws. It grows with the number of findings, but not with the size of a
/// launch or a sweep.
std::string page_data(const Report& report, std::string_view explanation);

}  // namespace gridsan
