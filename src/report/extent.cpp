#include "report/extent.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace gridsan {
namespace {

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool is_word_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// Each function takes the place where something starts, and gives the place after it.
class Scanner {
 public:
  explicit Scanner(std::string_view line) : line_(line) {}

  [[nodiscard]] std::size_t expression(std::size_t start) const {
    std::size_t operand = start;
    if (!follows_operand(start))
      while (is_among(at(operand), "*&!~-+")) ++operand;
    if (is_among(at(operand), "\"'")) return literal(operand);
    if (at(operand) == '(') return suffixes(word(brackets(operand)));  // The word is what a cast applies to.
    if (!is_word_byte(at(operand))) return punctuator(start);

    const std::size_t end = word(operand);
    constexpr std::array<std::string_view, 5> statements{"if", "for", "while", "switch", "return"};
    const bool is_statement = std::ranges::count(statements, line_.substr(start, end - start)) != 0;
    if (is_statement) return end;
    return suffixes(at(end) == ' ' && at(end + 1) == '(' ? end + 1 : end);
  }

 private:
  [[nodiscard]] char at(std::size_t place) const { return place < line_.size() ? line_[place] : '\n'; }

  [[nodiscard]] bool follows_operand(std::size_t place) const {
    const std::string_view before = trim(line_.substr(0, place));
    if (before.empty() || before.ends_with("return")) return false;
    if (!is_word_byte(before.back()) && !is_among(before.back(), ")]")) return false;
    // In `if (c) *p = 1`, the star leans on what follows it.
    return !(at(place - 1) == ' ' && (is_word_byte(at(place + 1)) || at(place + 1) == '('));
  }

  [[nodiscard]] std::size_t word(std::size_t place) const {
    while (is_word_byte(at(place))) ++place;
    return place;
  }

  [[nodiscard]] std::size_t literal(std::size_t start) const {
    std::size_t place = start + 1;
    while (place < line_.size() && at(place) != at(start)) place += at(place) == '\\' ? 2 : 1;
    return std::min(place + 1, line_.size());
  }

  [[nodiscard]] std::size_t brackets(std::size_t place) const {
    std::size_t depth = 0;
    while (place < line_.size()) {
      const char c = at(place);
      place = is_among(c, "\"'") ? literal(place) : place + 1;
      if (is_among(c, "([{")) ++depth;
      if (is_among(c, ")]}") && --depth == 0) break;
    }
    return place;
  }

  /// Calls, subscripts and members.
  [[nodiscard]] std::size_t suffixes(std::size_t place) const {
    for (;;) {
      const std::string_view rest = line_.substr(place);
      if (is_among(at(place), "([")) {
        place = brackets(place);
      } else if (rest.starts_with('.')) {
        place = word(place + 1);
      } else if (rest.starts_with("->") || rest.starts_with("::")) {
        place = word(place + 2);
      } else {
        return place;
      }
    }
  }

  [[nodiscard]] std::size_t punctuator(std::size_t start) const {
    const char first = at(start);
    std::size_t end = start + 1;
    if (is_among(first, "<>+-&|") && at(end) == first) ++end;
    const bool may_assign = end == start + 1 ? is_among(first, "<>+-&|*/%^=!") : is_among(first, "<>");
    return may_assign && at(end) == '=' ? end + 1 : end;
  }

  std::string_view line_;
};

}  // namespace

std::size_t expression_end(std::string_view line, std::size_t start) {
  return Scanner(line).expression(start);
}

}  // namespace gridsan
