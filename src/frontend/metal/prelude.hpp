// The headers that every source starts with. They are precompiled, and so see none of the user's macros.
#pragma once

#include <string>
#include <string_view>

namespace gridsan::metal {

inline constexpr std::string_view prelude_text =
    "#include <gridsan/front_end.h>\n"
    "#include <gridsan/prelude.h>\n"
    "#include <metal_stdlib>\n";

/// include/metal, which lies beside the folder that this code was loaded from. Throws InputError.
const std::string& header_folder();

/// What `precompile` gives for that version of the language, kept on disk and for the life of the process.
std::string_view cached_prelude(unsigned version, std::string (&precompile)(unsigned version));

}  // namespace gridsan::metal
