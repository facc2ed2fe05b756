#include "support/text_file.hpp"

#include <iconv.h>

#include <cstdint>

#include "support/files.hpp"

namespace gridsan {
namespace {

using namespace std::string_view_literals;

/// Null unless a character takes several bytes. Without a mark, a source still starts with ASCII.
const char* wide_encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  const auto has_zeros_from = [&](std::size_t first) {
    return bytes.size() >= 4 && bytes[first] == 0 && bytes[first + 2] == 0 && bytes[1 - first] != 0 &&
           bytes[3 - first] != 0;
  };
  if (bytes.starts_with("\xFF\xFE") || has_zeros_from(1)) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || has_zeros_from(0)) return "UTF-16BE";
  return nullptr;
}

/// What is malformed is left out.
std::string to_utf8(std::string bytes, const char* encoding) {
  auto* const converter = iconv_open("UTF-8//IGNORE", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;  // The compiler names the encoding.
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  // Each fault that it ignores may end a call early.
  for (std::size_t before = 0; unread != 0 && unread != before;) {
    before = unread;
    iconv(converter, &from, &unread, &to, &room);
  }
  iconv_close(converter);
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  const char* const encoding = wide_encoding_of(bytes);
  std::string text = encoding != nullptr ? to_utf8(std::string(bytes), encoding) : std::string(bytes);
  if (text.starts_with(mark)) text.erase(0, mark.size());
  for (std::size_t place = text.find('\r'); place != std::string::npos; place = text.find('\r', place + 1))
    if (text[place + 1] != '\n') text[place] = '\n';
  return text;
}

std::string read_text_file(const std::string& path, std::size_t most_bytes) {
  return decode_text(read_file(path, most_bytes));
}

}  // namespace gridsan
