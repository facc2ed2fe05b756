#include "frontend/ptx/lexer.hpp"

#include <algorithm>

#include "frontend/ptx/refusal.hpp"

namespace gridsan::ptx {
namespace {

bool is_among(char character, std::string_view set) { return set.find(character) != std::string_view::npos; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_part(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_among(c, "_$.");
}

/// The length of the space or the comment that `text` starts with.
std::size_t blank_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (!text.starts_with("/*")) return is_among(text.front(), " \t\n\r\f\v") ? 1 : 0;
  const std::size_t end = text.find("*/", 2);
  require(end != std::string_view::npos, "a comment does not end");
  return end + 2;
}

std::size_t word_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size()) {
    if (text.substr(length).starts_with("::"))
      length += 2;
    else if (is_word_part(text[length]))
      ++length;
    else
      break;
  }
  return length;
}

std::size_t number_length(std::string_view text) {
  const std::size_t length = word_length(text);
  const bool is_decimal = text.find_first_not_of("0123456789.") + 1 == length;
  const bool has_signed_exponent =
      is_decimal && length < text.size() && is_among(text[length - 1], "eE") && is_among(text[length], "+-");
  return has_signed_exponent ? length + word_length(text.substr(length)) : length;
}

Token first_token(std::string_view text) {
  const char first = text.front();
  if (is_digit(first)) return {Token::Kind::number, text.substr(0, number_length(text))};
  if (is_word_part(first) || first == '%') return {Token::Kind::word, text.substr(0, word_length(text))};
  if (text.starts_with("<<") || text.starts_with(">>")) return {Token::Kind::punctuation, text.substr(0, 2)};
  require(is_among(first, "{}[]()<>,;:@!|&^~+-*"), "a stray character");
  return {Token::Kind::punctuation, text.substr(0, 1)};
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  while (!text.empty()) {
    const std::size_t blank = blank_length(text);
    text.remove_prefix(blank != 0 ? blank : tokens.emplace_back(first_token(text)).text.size());
  }
  tokens.push_back({Token::Kind::end, {}});
  return tokens;
}

}  // namespace gridsan::ptx
