// Text as editors save it, whether it is a source or one of gridsan's own inputs.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridsan {

inline constexpr std::size_t most_source_bytes = std::size_t{64} << 20U;

/// Turns UTF-16 and UTF-32 into UTF-8, drops a byte order mark, and ends with LF each line that ends with CR
/// alone. Lines keep their numbers. Latin-1 stays as it is, since a string literal must keep its bytes.
std::string decode_text(std::string_view bytes);

/// Reads and decodes. Throws InputError.
std::string read_text_file(const std::string& path, std::size_t most_bytes = most_source_bytes);

}  // namespace gridsan
