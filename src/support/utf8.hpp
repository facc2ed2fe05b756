// Source files hold any bytes. These functions read them as UTF-8 where they are, and as Latin-1 elsewhere.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridsan {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 1;
};

/// `text` must not be empty.
Character first_character(std::string_view text);

void append_utf8(std::string& text, char32_t code);

std::string valid_utf8(std::string_view text);

/// The columns that a printable character takes on a terminal: 0, 1 or 2.
std::size_t display_width(char32_t code);

}  // namespace gridsan
