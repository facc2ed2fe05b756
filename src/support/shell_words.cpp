#include "support/shell_words.hpp"

#include <algorithm>

#include "support/input_error.hpp"

namespace gridsan {

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char quote = '\0';
  for (std::size_t place = 0; place < text.size(); ++place) {
    char byte = text[place];
    if (quote == '\0' && std::string_view(" \t\r\n").find(byte) != std::string_view::npos) {
      is_in_word = false;
      continue;
    }
    if (!is_in_word && byte == '#') {
      place = std::min(text.find('\n', place), text.size());
      continue;
    }
    if (!is_in_word) words.emplace_back();
    is_in_word = true;
    if (quote == '\0' ? byte == '\'' || byte == '"' : byte == quote) {
      quote = quote == '\0' ? byte : '\0';
      continue;
    }
    if (byte == '\\' && quote != '\'' && place + 1 < text.size() &&
        (quote == '\0' || text[place + 1] == '"' || text[place + 1] == '\\'))
      byte = text[++place];
    words.back() += byte;
  }
  if (quote != '\0') throw InputError("a quote is not closed");
  return words;
}

}  // namespace gridsan
