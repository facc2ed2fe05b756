// The report as one page that needs no other file and no network.
//
// The page is a fixed script and a block of JSON. The script puts text in only as text, so nothing from a
// user's source is ever read as markup.
#pragma once

#include <string>
#include <string_view>

#include "report/report.hpp"

namespace gridsan {

/// `explanation` is the members that `gridsan explain` adds to the JSON report, or empty.
std::string render_page(const Report& report, std::string_view explanation = {});

}  // namespace gridsan
