#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridsan {

/// Splits text as a shell does, with its quotes, backslashes and `#` comments, but expands nothing. Throws
/// InputError.
std::vector<std::string> split_words(std::string_view text);

}  // namespace gridsan
