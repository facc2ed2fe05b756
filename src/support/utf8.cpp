#include "support/utf8.hpp"

#include <array>
#include <bit>
#include <clocale>
#include <cwchar>

namespace gridsan {

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const Character single{.code = lead};
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes < 2 || bytes > 4 || bytes > text.size()) return single;

  char32_t code = lead & (0x7fU >> bytes);
  for (const char c : text.substr(1, bytes - 1)) {
    const auto next = static_cast<unsigned char>(c);
    if ((next & 0xc0U) != 0x80) return single;
    code = (code << 6U) | (next & 0x3fU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < least.at(bytes) || code > 0x10ffff || surrogate) return single;
  return {.code = code, .bytes = bytes};
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const unsigned trailing = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xff80U >> trailing) | (code >> (6 * trailing)));
  for (unsigned left = trailing; left-- > 0;)
    text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3fU));
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const Character next = first_character(text);
    append_utf8(valid, next.code);
    text.remove_prefix(next.bytes);
  }
  return valid;
}

std::size_t display_width(char32_t code) {
  if (code < 0x80) return 1;
  // The C library has the tables, but only in a UTF-8 locale, and the process's locale is not ours to set.
  static auto* const unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (unicode == nullptr) return 1;
  auto* const previous = uselocale(unicode);
  const int width = wcwidth(static_cast<wchar_t>(code));
  uselocale(previous);
  return width < 0 ? 1 : static_cast<std::size_t>(width);
}

}  // namespace gridsan
