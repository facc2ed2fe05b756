// The conditions that a sweep's pattern is made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace gridsan {

/// The points whose side is known, one to a row.
struct Evidence {
  struct Column {
    std::string name;
    std::vector<std::int64_t> values;
  };
  std::vector<Column> columns;
  std::vector<bool> inside;
};

using Rows = std::vector<std::uint32_t>;

struct Condition {
  std::string text;
  std::string negation;
  std::function<bool(std::size_t row)> holds;
  bool is_comparison = false;
};

/// Conditions that may tell the two sides apart among `rows`, which has some of each. The most natural come
/// first. They are only guesses, for the caller to test; but none is made that too few values speak for.
/// They refer to `evidence`.
std::vector<Condition> propose_conditions(const Evidence& evidence, const Rows& rows);

}  // namespace gridsan
