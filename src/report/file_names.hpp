#pragma once

#include <string>
#include <string_view>

namespace gridsan {

/// Replaces `%p` by the id of this process, `%q{NAME}` by that variable of the environment or by nothing, and
/// `%%` by `%`. Any other `%` stays. Throws InputError.
std::string expand_file_name(std::string_view pattern);

}  // namespace gridsan
