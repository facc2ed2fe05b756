#include "frontend/ptx/parser.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "frontend/ptx/lexer.hpp"
#include "frontend/ptx/refusal.hpp"

namespace gridsan::ptx {
namespace {

/// These bound the stack and the memory that any text can take.
constexpr unsigned max_depth = 64;
constexpr std::uint64_t max_registers_in_range = 1024;

template <class T, class... Format>
T number_in(std::string_view text, Format... format) {
  T value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, format...);
  require(error == std::errc() && end == text.end(), "a malformed number");
  return value;
}

Operand literal(std::string_view text) {
  using enum Operand::Kind;
  const auto has_prefix = [&](char letter) {
    return text.size() > 2 && text[0] == '0' && (text[1] | ' ') == letter;
  };
  const auto digits = [&](Operand::Kind kind, std::size_t start, int base) {
    return Operand{.kind = kind, .value = number_in<std::uint64_t>(text.substr(start), base)};
  };
  if (has_prefix('f') && text.size() == 10) return digits(single_precision, 2, 16);
  if (has_prefix('d') && text.size() == 18) return digits(double_precision, 2, 16);
  if (!has_prefix('x') && text.find_first_of(".eE") != std::string_view::npos)
    return {.kind = double_precision, .value = std::bit_cast<std::uint64_t>(number_in<double>(text))};
  if (text.ends_with('U')) text.remove_suffix(1);
  if (has_prefix('x')) return digits(integer, 2, 16);
  if (has_prefix('b')) return digits(integer, 2, 2);
  return digits(integer, 0, text.front() == '0' ? 8 : 10);
}

std::uint64_t integer_of(const Operand& operand) {
  require(operand.kind == Operand::Kind::integer, "an integer is expected");
  return operand.value;
}

Operand negated(Operand constant) {
  if (constant.kind == Operand::Kind::integer)
    constant.value = -constant.value;
  else
    constant.value ^= 1ULL << (constant.kind == Operand::Kind::single_precision ? 31 : 63);
  return constant;
}

struct BinaryOperator {
  std::string_view spelling;
  unsigned precedence;
  std::uint64_t (*apply)(std::uint64_t, std::uint64_t);
};

constexpr std::array binary_operators{
    BinaryOperator{"|", 1, [](auto a, auto b) { return a | b; }},
    BinaryOperator{"^", 2, [](auto a, auto b) { return a ^ b; }},
    BinaryOperator{"&", 3, [](auto a, auto b) { return a & b; }},
    BinaryOperator{"<<", 4, [](auto a, auto b) { return b < 64 ? a << b : 0; }},
    BinaryOperator{">>", 4, [](auto a, auto b) { return b < 64 ? a >> b : 0; }},
    BinaryOperator{"+", 5, [](auto a, auto b) { return a + b; }},
    BinaryOperator{"-", 5, [](auto a, auto b) { return a - b; }},
    BinaryOperator{"*", 6, [](auto a, auto b) { return a * b; }},
};

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(tokenize(text)) {}

  Block body() {
    Block block;
    while (peek().kind != Token::Kind::end)
      if (!accept(";")) block.push_back(statement(0));
    return block;
  }

 private:
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  }

  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    ++position_;
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) throw Refusal("`" + std::string(text) + "` is expected");
  }

  std::string_view take(Token::Kind kind) {
    require(peek().kind == kind, kind == Token::Kind::word ? "a name is expected" : "a number is expected");
    return tokens_[position_++].text;
  }

  /// The parts of `a.b.c`, which may have spaces before its dots. A directive's first part is empty.
  std::vector<std::string> dotted_parts() {
    std::vector<std::string> parts(1);
    do {
      for (const char character : take(Token::Kind::word)) {
        if (character == '.')
          parts.emplace_back();
        else
          parts.back() += character;
      }
    } while (peek().text.starts_with('.'));
    return parts;
  }

  Statement statement(unsigned depth) {
    require(depth < max_depth, "blocks nest too deeply");
    if (accept("{")) {
      Block block;
      while (!accept("}"))
        if (!accept(";")) block.push_back(statement(depth + 1));
      return {std::move(block)};
    }
    if (peek().text.starts_with('.')) return {declaration()};
    if (peek(1).text != ":") return {instruction()};
    Label label{std::string(take(Token::Kind::word))};
    expect(":");
    return {std::move(label)};
  }

  Declaration declaration() {
    const std::vector<std::string> parts = dotted_parts();
    require(parts.size() == 3 && parts[1] == "reg" && type_named(parts[2]), "an unknown declaration");
    Declaration result{.type = *type_named(parts[2])};
    do {
      const std::string name(take(Token::Kind::word));
      if (!accept("<")) {
        result.names.push_back(name);
        continue;
      }
      const std::uint64_t count = integer_of(literal(take(Token::Kind::number)));
      require(count <= max_registers_in_range, "too many registers");
      for (std::uint64_t index = 0; index < count; ++index)
        result.names.push_back(name + std::to_string(index));
      expect(">");
    } while (accept(","));
    expect(";");
    return result;
  }

  Instruction instruction() {
    Instruction result;
    if (accept("@")) result.guard = name();
    result.modifiers = dotted_parts();
    result.opcode = result.modifiers.front();
    result.modifiers.erase(result.modifiers.begin());
    if (accept(";")) return result;
    do result.operands.push_back(operand());
    while (accept(","));
    expect(";");
    return result;
  }

  Operand operand() {
    if (accept("[")) return address();
    if (accept("{")) {
      Operand vector{.kind = Operand::Kind::vector};
      do vector.parts.push_back(scalar());
      while (accept(","));
      expect("}");
      return vector;
    }
    Operand first = scalar();
    if (!accept("|")) return first;
    return {.kind = Operand::Kind::pair, .parts = {std::move(first), name()}};
  }

  Operand address() {
    Operand result{.kind = Operand::Kind::address};
    if (peek().kind == Token::Kind::word) result.name = take(Token::Kind::word);
    if (result.name.empty() || peek().text == "+" || peek().text == "-")
      result.value = integer_of(expression(0, 0));
    expect("]");
    return result;
  }

  Operand scalar() {
    return peek().kind == Token::Kind::word || peek().text == "!" ? name() : expression(0, 0);
  }

  Operand name() {
    const bool is_negated = accept("!");
    return {.name = std::string(take(Token::Kind::word)), .is_negated = is_negated};
  }

  /// Takes only the operators that bind more tightly than `precedence`.
  Operand expression(unsigned precedence, unsigned depth) {
    Operand left = primary(depth);
    while (true) {
      const auto* const found = std::ranges::find(binary_operators, peek().text, &BinaryOperator::spelling);
      if (found == binary_operators.end() || found->precedence <= precedence) return left;
      ++position_;
      left.value = found->apply(integer_of(left), integer_of(expression(found->precedence, depth + 1)));
    }
  }

  Operand primary(unsigned depth) {
    require(depth < max_depth, "an expression nests too deeply");
    if (accept("+")) return primary(depth + 1);
    if (accept("-")) return negated(primary(depth + 1));
    if (accept("~")) return {.kind = Operand::Kind::integer, .value = ~integer_of(primary(depth + 1))};
    if (!accept("(")) return literal(take(Token::Kind::number));
    Operand inner = expression(0, depth + 1);
    expect(")");
    return inner;
  }

  std::vector<Token> tokens_;
  std::size_t position_ = 0;
};

}  // namespace

Block parse(std::string_view text) { return Parser(text).body(); }

}  // namespace gridsan::ptx
