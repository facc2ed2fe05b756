#include "values/fill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

template <typename Generate>
void write_each(const ScalarSequence& scalars, std::byte* bytes, Generate generate) {
  for (std::uint64_t index = 0; index < scalars.size(); ++index)
    store_scalar(scalars.type(index), generate(index), bytes + scalars.offset(index));
}

/// Reals are in [0, 1), and whole numbers have 15 bits, so that sums and products of two stay in range. The
/// standard fixes this generator's output, but not that of its distributions.
void write_random(std::string_view seed, const ScalarSequence& scalars, std::byte* bytes) {
  std::seed_seq seeds(seed.begin(), seed.end());
  std::mt19937 generator(seeds);
  write_each(scalars, bytes, [&](std::uint64_t index) -> Number {
    const ScalarType type = scalars.type(index);
    if (!is_real(type)) return generator() >> 17U;
    if (type == ScalarType::bf16) return (generator() >> 24U) * 0x1p-8L;
    return type == ScalarType::f16 ? (generator() >> 21U) * 0x1p-11L : (generator() >> 8U) * 0x1p-24L;
  });
}

/// Unlike `--print`, this keeps the sign of a NaN, which a kernel can tell.
std::string spell(ScalarType type, Number value) {
  return std::isnan(value) && std::signbit(value) ? "-nan" : format_scalar(type, value);
}

/// Only the first `least`, if they repeat to give the rest.
std::string spell_list(const ScalarSequence& scalars, const std::vector<Number>& values, std::size_t least) {
  std::vector<std::string> words;
  words.reserve(values.size());
  for (const Number value : values) words.push_back(spell(scalars.type(words.size()), value));
  if (std::equal(words.begin() + least, words.end(), words.begin())) words.resize(least);
  return fmt::format("{}", fmt::join(words, ","));
}

std::string write_list(std::string_view list, const Bindings& names, const ScalarSequence& scalars,
                       std::byte* bytes) {
  const std::vector<std::string_view> expressions = split_expressions(list, names);
  if (expressions.size() > std::max<std::uint64_t>(scalars.size(), 1)) {
    throw InputError(fmt::format("the list has {}, but there is room for {}",
                                 counted(expressions.size(), "number"), scalars.size()));
  }
  if (scalars.size() == 0) return "0";

  // In a struct, one entry of the list can meet several types, and `7/2` has a value in each.
  std::vector<Number> values(std::min(scalars.size(), std::lcm(expressions.size(), scalars.per_element())));
  for (std::size_t index = 0; index < values.size(); ++index) {
    const ScalarType type = scalars.type(index);
    const Arithmetic arithmetic = is_real(type) ? Arithmetic::real : Arithmetic::whole;
    values[index] = evaluate(expressions[index % expressions.size()], arithmetic, names);
    require_fit(type, values[index]);
  }
  write_each(scalars, bytes, [&](std::uint64_t index) { return values[index % values.size()]; });
  return names.empty() ? std::string(list) : spell_list(scalars, values, expressions.size());
}

}  // namespace

bool is_fill_name(std::string_view name) {
  return name == "uninit" || name == "zeros" || name == "iota" || name == "random";
}

std::string write_fill(std::string_view fill, const Bindings& names, std::string_view seed,
                       const ScalarSequence& scalars, std::byte* bytes) {
  if (fill == "zeros") {
    write_each(scalars, bytes, [](std::uint64_t) { return Number{0}; });
  } else if (fill == "iota") {
    write_each(scalars, bytes, [](std::uint64_t index) { return static_cast<Number>(index); });
  } else if (fill == "random") {
    write_random(seed, scalars, bytes);
  } else {
    return write_list(fill, names, scalars, bytes);
  }
  return std::string(fill);
}

}  // namespace gridsan
