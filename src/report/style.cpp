#include "report/style.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "support/text.hpp"
#include "support/utf8.hpp"

namespace gridsan {
namespace {

constexpr std::size_t page_width = 100;

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

std::string Style::paint(Ink ink, std::string_view text) const {
  constexpr std::array codes{"1;31", "1;33", "1;32", "1;36", "1;34", "1"};
  if (!colour || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(ink)), text);
}

Style standard_error_style() {
  return {.colour = isatty(STDERR_FILENO) == 1 && variable("NO_COLOR").empty() && variable("TERM") != "dumb"};
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character next = first_character(text);
    const bool is_control =
        (next.code < 0x20 && next.code != '\n') || (next.code >= 0x7f && next.code < 0xa0);
    append_utf8(shown, is_control ? U'\ufffd' : next.code);
    text.remove_prefix(next.bytes);
  }
  return shown;
}

std::string wrap(std::string_view text, std::size_t indent) {
  const std::string line_break = "\n" + std::string(indent, ' ');
  std::string wrapped;
  for (const std::string_view paragraph : split(text, '\n')) {
    if (!wrapped.empty()) wrapped += line_break;
    std::size_t column = indent;
    bool is_first = true;
    for (const std::string_view word : split(paragraph, ' ')) {
      if (!is_first) {
        const bool fits = column + 1 + word.size() <= page_width;
        wrapped += fits ? " " : line_break;
        column = fits ? column + 1 : indent;
      }
      wrapped += printable(word);
      column += word.size();
      is_first = false;
    }
  }
  return wrapped;
}

}  // namespace gridsan
