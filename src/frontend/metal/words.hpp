#pragma once

#include <string>

namespace gridsan::metal {

/// Puts the types in something that Clang wrote back as Metal has them: `device half4`.
std::string in_metal_words(std::string text);

}  // namespace gridsan::metal
