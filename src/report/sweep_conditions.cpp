#include "report/sweep_conditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>

namespace gridsan {
namespace {

using Column = Evidence::Column;
using Values = std::vector<std::int64_t>;
/// Holds any value exactly, and any product nearly.
using Wide = long double;

constexpr std::int64_t longest_period = 1024;
/// So many values must bear out a rule on divisors before it is more than chance.
constexpr std::size_t fewest_witnesses = 3;

std::uint64_t magnitude(std::int64_t value) {
  return value < 0 ? -static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}

bool divides(std::uint64_t divisor, std::int64_t value) {
  return divisor == 0 ? value == 0 : magnitude(value) % divisor == 0;
}

bool is_power_of_two(std::int64_t value) { return value > 0 && std::has_single_bit(magnitude(value)); }

std::uint64_t common_divisor(const Values& values) {
  std::uint64_t divisor = 0;
  for (const std::int64_t value : values) divisor = std::gcd(divisor, magnitude(value));
  return divisor;
}

/// Something that is compared with a number: a name, or a sum or product of names.
struct Term {
  std::string text;
  std::function<Wide(std::size_t row)> value;
};

struct Span {
  Wide least = std::numeric_limits<Wide>::infinity();
  Wide most = -std::numeric_limits<Wide>::infinity();
};

class Proposer {
 public:
  Proposer(const Evidence& evidence, const Rows& rows) : evidence_(evidence), rows_(rows) {}

  std::vector<Condition> propose() && {
    for (const Column& column : evidence_.columns) compare({column.name, reader(column)}, /*rounds=*/false);
    for (const Column& column : evidence_.columns) classify(column);
    for_each_pair([this](const Column& left, const Column& right) { relate(left, right); });
    for_each_pair([this](const Column& left, const Column& right) { combine(left, right); });
    if (evidence_.columns.size() == 3) {
      const std::vector<Column>& all = evidence_.columns;
      compare(product({product_of(all[0], all[1]), {all[2].name, reader(all[2])}}), /*rounds=*/true);
    }
    return std::move(conditions_);
  }

 private:
  static std::function<Wide(std::size_t)> reader(const Column& column) {
    return [&column](std::size_t row) { return static_cast<Wide>(column.values[row]); };
  }

  static Term product(const std::pair<Term, Term>& factors) {
    return {fmt::format("{} * {}", factors.first.text, factors.second.text),
            [factors](std::size_t row) { return factors.first.value(row) * factors.second.value(row); }};
  }

  static Term product_of(const Column& one, const Column& other) {
    return product({{one.name, reader(one)}, {other.name, reader(other)}});
  }

  /// In both orders.
  template <typename Visit>
  void for_each_pair(const Visit& visit) const {
    for (const Column& left : evidence_.columns)
      for (const Column& right : evidence_.columns)
        if (&left != &right) visit(left, right);
  }

  [[nodiscard]] std::array<Span, 2> spans_of(const std::function<Wide(std::size_t)>& value) const {
    std::array<Span, 2> sides;
    for (const std::size_t row : rows_) {
      Span& side = sides.at(evidence_.inside[row] ? 1 : 0);
      side = {std::min(side.least, value(row)), std::max(side.most, value(row))};
    }
    return sides;
  }

  /// Cuts the term just above and just below all of each side.
  void compare(const Term& term, bool rounds) {
    for (const Span& side : spans_of(term.value)) {
      cut(term, [&](Wide value) { return value > side.most; }, rounds);
      cut(term, [&](Wide value) { return value >= side.least; }, rounds);
    }
  }

  /// With `rounds`, a power of two in the gap is taken for the limit.
  template <typename IsAbove>
  void cut(const Term& term, const IsAbove& is_above, bool rounds) {
    Span gap{-std::numeric_limits<Wide>::infinity(), std::numeric_limits<Wide>::infinity()};
    for (const std::size_t row : rows_) {
      const Wide value = term.value(row);
      if (is_above(value))
        gap.most = std::min(gap.most, value);
      else
        gap.least = std::max(gap.least, value);
    }
    if (std::isinf(gap.least) || std::isinf(gap.most)) return;
    if (rounds && gap.least >= 1)
      if (const Wide round = std::exp2(std::ceil(std::log2(gap.least))); round < gap.most) gap.least = round;
    conditions_.push_back(
        {.text = fmt::format("{} > {:.0f}", term.text, gap.least),
         .negation = fmt::format("{} < {:.0f}", term.text, gap.most),
         .holds = [value = term.value, gap](std::size_t row) { return value(row) > gap.least; },
         .is_comparison = true});
  }

  /// The distinct values of a name on each side, sorted.
  [[nodiscard]] std::array<Values, 2> sides_of(const Column& column) const {
    std::array<Values, 2> sides;
    for (const std::size_t row : rows_) sides.at(evidence_.inside[row] ? 1 : 0).push_back(column.values[row]);
    for (Values& side : sides) {
      std::ranges::sort(side);
      side.erase(std::ranges::unique(side).begin(), side.end());
    }
    return sides;
  }

  void classify(const Column& column) {
    const std::array<Values, 2> sides = sides_of(column);
    std::array<Values, 2> own;  // What is on one side only.
    for (const std::size_t side : {0, 1})
      std::ranges::set_difference(sides.at(side), sides.at(1 - side), std::back_inserter(own.at(side)));

    // Group sizes are powers of two, so one passing multiple of such a size is telling.
    for (const Values& outside : {sides[0], own[0]}) {
      const std::uint64_t divisor = common_divisor(outside);
      if (outside.size() > 1 || (divisor > 2 && std::has_single_bit(divisor))) add_multiple(column, divisor);
    }
    if (std::ranges::count_if(sides[0], is_power_of_two) + std::ranges::count_if(own[1], is_power_of_two) >=
        std::ptrdiff_t{fewest_witnesses}) {
      conditions_.push_back(
          {.text = column.name + " is a power of two",
           .negation = column.name + " is not a power of two",
           .holds = [&column](std::size_t row) { return is_power_of_two(column.values[row]); }});
    }
    for (const Values& values : {sides[1], own[1], own[0]}) try_multiples(column, values);
    try_remainders(column, sides);
    for (const Values& values : own) {
      if (values.size() != 1) continue;
      conditions_.push_back(
          {.text = fmt::format("{} = {}", column.name, values[0]),
           .negation = fmt::format("{} != {}", column.name, values[0]),
           .holds = [&column, only = values[0]](std::size_t row) { return column.values[row] == only; },
           .is_comparison = true});
    }
  }

  void try_multiples(const Column& column, const Values& values) {
    std::vector<std::uint64_t> divisors{common_divisor(values)};
    for (std::size_t index = 0; index < std::min<std::size_t>(values.size(), 4); ++index)
      if (magnitude(values[index]) != divisors.front()) divisors.push_back(magnitude(values[index]));
    for (const std::uint64_t divisor : divisors) {
      const auto is_multiple = [divisor](std::int64_t value) { return divides(divisor, value); };
      if (std::ranges::count_if(values, is_multiple) >= std::ptrdiff_t{fewest_witnesses})
        add_multiple(column, divisor);
    }
  }

  void add_multiple(const Column& column, std::uint64_t divisor) {
    if (divisor < 2) return;
    conditions_.push_back(
        {.text = divisor == 2 ? column.name + " is even"
                              : fmt::format("{} is a multiple of {}", column.name, divisor),
         .negation = divisor == 2 ? column.name + " is odd"
                                  : fmt::format("{} is not a multiple of {}", column.name, divisor),
         .holds = [&column, divisor](std::size_t row) { return divides(divisor, column.values[row]); }});
  }

  /// Looks for the shortest period in which one side is a single run of remainders.
  void try_remainders(const Column& column, const std::array<Values, 2>& sides) {
    if (sides[0].front() < 0 || sides[1].front() < 0) return;
    for (std::int64_t period = 3; period <= longest_period; ++period)
      for (const std::size_t side : {1, 0})
        if (try_run(column, period, sides.at(side), sides.at(1 - side))) return;
  }

  bool try_run(const Column& column, std::int64_t period, const Values& within, const Values& others) {
    // Each side must come round again.
    if (within.size() < fewest_witnesses || others.size() < fewest_witnesses ||
        within.back() - within.front() < period || others.back() - others.front() < period)
      return false;
    std::int64_t first = period;
    std::int64_t last = 0;
    for (const std::int64_t value : within) {
      first = std::min(first, value % period);
      last = std::max(last, value % period);
      if (last - first == period - 1) return false;
    }
    const auto is_in_run = [=](std::int64_t value) {
      return value % period >= first && value % period <= last;
    };
    const auto repeats = [&](std::int64_t value) {
      return std::ranges::binary_search(within, value - period);
    };
    if (std::ranges::any_of(others, is_in_run) ||
        2 * std::ranges::count_if(within, repeats) < std::ssize(within))
      return false;

    const std::string term = fmt::format("{} % {}", column.name, period);
    Condition& condition = conditions_.emplace_back(
        Condition{.text = fmt::format("{} is from {} to {}", term, first, last),
                  .negation = fmt::format("{} is not from {} to {}", term, first, last),
                  .holds = [&column, is_in_run](std::size_t row) { return is_in_run(column.values[row]); }});
    if (first == last) {
      condition.text = fmt::format("{} = {}", term, first);
      condition.negation = fmt::format("{} != {}", term, first);
    }
    return true;
  }

  void relate(const Column& left, const Column& right) {
    const auto add = [&](const char* relation, const char* negation,
                         bool (*test)(std::int64_t, std::int64_t)) {
      conditions_.push_back({.text = fmt::format("{} {} {}", left.name, relation, right.name),
                             .negation = fmt::format("{} {} {}", left.name, negation, right.name),
                             .holds = [&left, &right, test](std::size_t row) {
                               return test(left.values[row], right.values[row]);
                             }});
    };
    add(">", "<=", [](std::int64_t one, std::int64_t other) { return one > other; });
    add("=", "!=", [](std::int64_t one, std::int64_t other) { return one == other; });
    add("is a multiple of", "is not a multiple of",
        [](std::int64_t one, std::int64_t other) { return divides(magnitude(other), one); });
  }

  void combine(const Column& left, const Column& right) {
    const auto one = reader(left);
    const auto other = reader(right);
    const auto exceeds = [&](const Term& limit) {
      conditions_.push_back({.text = fmt::format("{} > {}", left.name, limit.text),
                             .negation = fmt::format("{} <= {}", left.name, limit.text),
                             .holds = [one, limit](std::size_t row) { return one(row) > limit.value(row); }});
    };
    for (const Column& third : evidence_.columns)
      if (&third != &left && &third > &right) exceeds(product_of(right, third));
    for (const Span& side :
         spans_of([&](std::size_t row) { return other(row) > 0 ? one(row) / other(row) : 0; })) {
      if (const Wide factor = std::ceil(side.most); factor > 1)
        exceeds({fmt::format("{:.0f} * {}", factor, right.name),
                 [=](std::size_t row) { return factor * other(row); }});
    }
    if (&left > &right) return;
    compare(product_of(left, right), /*rounds=*/true);
    compare({fmt::format("{} + {}", left.name, right.name),
             [=](std::size_t row) { return one(row) + other(row); }},
            /*rounds=*/true);
    compare({fmt::format("{} - {}", left.name, right.name),
             [=](std::size_t row) { return one(row) - other(row); }},
            /*rounds=*/false);
  }

  const Evidence& evidence_;
  const Rows& rows_;
  std::vector<Condition> conditions_;
};

}  // namespace

std::vector<Condition> propose_conditions(const Evidence& evidence, const Rows& rows) {
  return Proposer(evidence, rows).propose();
}

}  // namespace gridsan
