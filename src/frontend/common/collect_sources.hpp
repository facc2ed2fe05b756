#pragma once

#include <map>
#include <string>
#include <string_view>

namespace clang {
class SourceManager;
}

namespace gridsan {

/// The text of each file that Clang read, but for those in the folder `except`. Names and lines are those
/// that positions have: after `#line`, text is filed where the directive says.
std::map<std::string, std::string> collect_sources(const clang::SourceManager& manager,
                                                   std::string_view except);

}  // namespace gridsan
