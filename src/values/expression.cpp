#include "values/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr unsigned most_depth = 200;
constexpr Number whole_limit = 0x1p64L;
constexpr std::array<std::string_view, 6> builtin_names{"min", "max", "ceildiv", "roundup", "inf", "nan"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

class Parser {
 public:
  Parser(std::string_view text, Arithmetic arithmetic, const Bindings& names)
      : text_(text), rest_(text), arithmetic_(arithmetic), names_(names) {}

  Number sum() {
    Number value = product();
    for (;;) {
      if (take('+')) {
        value = checked(value + product());
      } else if (take('-')) {
        value = checked(value - product());
      } else {
        return value;
      }
    }
  }

  bool take(char wanted) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// What stands between two numbers of a list.
  bool take_separator() {
    constexpr std::string_view times = "\u00d7";
    if (take(',') || take('x') || take('X')) return true;
    if (!rest_.starts_with(times)) return false;
    rest_.remove_prefix(times.size());
    return true;
  }

  void expect_end() const {
    if (!trim(rest_).empty())
      fail(fmt::format("has `{}` where an operator or the end should be", trim(rest_)));
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  [[noreturn]] void fail(std::string_view complaint) const {
    throw InputError(fmt::format("`{}` {}", text_, complaint));
  }

  void expect(char wanted) {
    if (!take(wanted)) fail(fmt::format("lacks a `{}`", wanted));
  }

  [[nodiscard]] Number checked(Number value) const {
    if (arithmetic_ == Arithmetic::real) return value;
    if (value != std::trunc(value)) fail("is not a whole number");
    if (std::abs(value) >= whole_limit) fail("does not fit 64 bits");
    return value;
  }

  [[nodiscard]] Number remainder(Number a, Number b) const {
    if (b == 0 && arithmetic_ == Arithmetic::whole) fail("divides by zero");
    return std::fmod(a, b);
  }

  [[nodiscard]] Number quotient(Number a, Number b) const {
    return arithmetic_ == Arithmetic::real ? a / b : (a - remainder(a, b)) / b;
  }

  [[nodiscard]] Number ceiling_quotient(Number a, Number b) const {
    const Number left = remainder(a, b);
    return (a - left) / b + (left != 0 && (left > 0) == (b > 0) ? 1 : 0);
  }

  Number product() {
    Number value = factor();
    for (;;) {
      if (take('*')) {
        value = checked(value * factor());
      } else if (take('/')) {
        value = quotient(value, factor());
      } else if (take('%')) {
        value = remainder(value, factor());
      } else {
        return value;
      }
    }
  }

  Number factor() {
    if (++depth_ > most_depth) fail(fmt::format("is nested too deeply; the limit is {} levels", most_depth));
    const Number value = checked(operand());
    --depth_;
    return value;
  }

  Number operand() {
    if (take('-')) return -factor();
    if (take('+')) return factor();
    if (take('(')) {
      const Number value = sum();
      expect(')');
      return value;
    }
    if (rest_.empty()) fail("lacks a number");
    return is_digit(rest_.front()) || rest_.front() == '.' ? literal() : named();
  }

  template <typename Type, typename Format>
  Number read_digits(Format format) {
    Type value{};
    const auto [stop, error] =
        std::from_chars(std::to_address(rest_.begin()), std::to_address(rest_.end()), value, format);
    if (error != std::errc{}) fail("has a number that is malformed or too large");
    rest_.remove_prefix(static_cast<std::size_t>(stop - rest_.data()));
    return value;
  }

  Number literal() {
    Number value = 0;
    if (rest_.starts_with("0x") || rest_.starts_with("0X")) {
      rest_.remove_prefix(2);
      value = read_digits<std::uint64_t>(16);
    } else if (arithmetic_ == Arithmetic::real) {
      value = read_digits<double>(std::chars_format::general);
    } else {
      value = read_digits<Number>(std::chars_format::general);
    }
    // C's suffixes, as in `1.5f` and `10ul`, say nothing that the parameter's type does not.
    rest_.remove_prefix(std::min(rest_.find_first_not_of("fFuUlL"), rest_.size()));
    return value;
  }

  /// Takes the longest name that is known, so that `NxM` is two.
  Number named() {
    std::string_view name;
    const auto consider = [&](std::string_view known) {
      if (rest_.starts_with(known) && known.size() > name.size()) name = known;
    };
    for (const auto& [swept, value] : names_) consider(swept);
    for (const std::string_view builtin : builtin_names) consider(builtin);
    if (name.empty()) throw InputError(fmt::format("`{}` is no number, and no name from --sweep", rest_));
    rest_.remove_prefix(name.size());

    if (const auto swept = names_.find(std::string(name)); swept != names_.end()) return swept->second;
    if (name == "inf") return std::numeric_limits<Number>::infinity();
    if (name == "nan") return std::numeric_limits<Number>::quiet_NaN();
    return call(name);
  }

  Number call(std::string_view function) {
    expect('(');
    Number value = sum();
    expect(',');
    if (function == "min" || function == "max") {
      do {
        const Number next = sum();
        value = function == "min" ? std::min(value, next) : std::max(value, next);
      } while (take(','));
    } else {
      const Number step = sum();
      value = ceiling_quotient(value, step) * (function == "roundup" ? step : 1);
    }
    expect(')');
    return value;
  }

  std::string_view text_;
  std::string_view rest_;
  Arithmetic arithmetic_;
  const Bindings& names_;
  unsigned depth_ = 0;
};

}  // namespace

void refuse_thousands(std::string_view list) {
  for (std::size_t comma = list.find(",0"); comma != std::string_view::npos;
       comma = list.find(",0", comma + 1)) {
    const std::size_t end = std::min(list.find_first_not_of("0123456789", comma + 1), list.size());
    if (comma != 0 && is_digit(list[comma - 1]) && end == comma + 4)
      throw InputError(
          fmt::format("`{}` is ambiguous: a comma parts two numbers, so write thousands without one", list));
  }
}

std::vector<std::string_view> split_expressions(std::string_view list, const Bindings& names) {
  list = trim(list);
  refuse_thousands(list);
  // Real arithmetic refuses no value, so this pass finds only mistakes of form.
  Parser parser(list, Arithmetic::real, names);
  std::vector<std::string_view> expressions;
  do {
    const std::string_view from = parser.rest();
    parser.sum();
    expressions.push_back(trim(from.substr(0, from.size() - parser.rest().size())));
  } while (parser.take_separator());
  parser.expect_end();
  return expressions;
}

Number evaluate(std::string_view expression, Arithmetic arithmetic, const Bindings& names) {
  Parser parser(expression, arithmetic, names);
  const Number value = parser.sum();
  parser.expect_end();
  return value;
}

std::vector<std::uint64_t> evaluate_sizes(std::string_view list, const Bindings& names) {
  std::vector<std::uint64_t> sizes;
  for (const std::string_view expression : split_expressions(list, names)) {
    const Number size = evaluate(expression, Arithmetic::whole, names);
    if (size < 0) throw InputError(fmt::format("`{}` is negative, and so no size", expression));
    sizes.push_back(static_cast<std::uint64_t>(size));
  }
  return sizes;
}

bool is_builtin_name(std::string_view name) { return std::ranges::count(builtin_names, name) != 0; }

}  // namespace gridsan
