#include "values/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/input_error.hpp"
#include "support/text.hpp"
#include "values/fill.hpp"

namespace gridsan {
namespace {

bool is_identifier(std::string_view name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  return !name.empty() && is_letter(name.front()) &&
         std::ranges::all_of(name, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); });
}

std::vector<std::string_view> split_outside_brackets(std::string_view list) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t place = 0; place < list.size(); ++place) {
    if (list[place] == '(') ++depth;
    if (list[place] == ')') --depth;
    if (list[place] != ',' || depth != 0) continue;
    items.push_back(list.substr(start, place - start));
    start = place + 1;
  }
  items.push_back(list.substr(start));
  return items;
}

Number bound(std::string_view expression) {
  const Number value = evaluate(expression, Arithmetic::whole, {});
  if (std::abs(value) >= 0x1p63L) throw InputError(fmt::format("`{}` is too large to sweep", expression));
  return value;
}

void append_item(std::string_view item, std::size_t most, std::vector<std::int64_t>& values) {
  const std::size_t dots = item.find("..");
  const std::size_t colon = dots == std::string_view::npos ? dots : item.find(':', dots);
  const Number from = bound(item.substr(0, dots));
  const Number to = dots == std::string_view::npos ? from : bound(item.substr(0, colon).substr(dots + 2));
  const Number step = colon == std::string_view::npos ? 1 : bound(item.substr(colon + 1));
  if (step == 0 || (to - from) / step < 0)
    throw InputError(
        fmt::format("`{}` never reaches its end; a range that goes down needs a step such as :-1", item));

  const Number count = std::floor((to - from) / step) + 1;
  if (count + values.size() > most)
    throw InputError(fmt::format("the sweep is over the limit of {} runs", most_sweep_points));
  for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index)
    values.push_back(static_cast<std::int64_t>(from + step * index));
}

}  // namespace

void Sweep::add(std::string_view text) {
  const std::size_t equals = text.find('=');
  SweepAxis axis{.name = std::string(trim(text.substr(0, equals)))};
  if (equals == std::string_view::npos || !is_identifier(axis.name))
    throw InputError(fmt::format("`{}` is not of the form N=1..100, N=64..1024:64 or N=1,2,3", text));
  if (is_builtin_name(axis.name) || is_fill_name(axis.name) ||
      std::ranges::count(axes_, axis.name, &SweepAxis::name) != 0)
    throw InputError(fmt::format("the name `{}` is taken", axis.name));
  refuse_thousands(text);
  for (const std::string_view item : split_outside_brackets(text.substr(equals + 1)))
    append_item(item, most_sweep_points / size(), axis.values);
  axes_.push_back(std::move(axis));
}

Shard parse_shard(std::string_view text) {
  const std::vector parts = split(text, '/');
  const auto number = parse_number<std::uint32_t>(trim(parts.front()));
  const auto count = parse_number<std::uint32_t>(trim(parts.back()));
  if (parts.size() != 2 || !number || !count || *number < 1 || *number > *count)
    throw InputError(fmt::format("`{}` is not K/N with K from 1 to N, such as 1/4", text));
  return {.number = *number, .count = *count};
}

std::string substitute(std::string text, const Bindings& point) {
  for (const auto& [name, value] : point) {
    const std::string slot = "{" + name + "}";
    for (std::size_t place = text.find(slot); place != std::string::npos; place = text.find(slot, place))
      text.replace(place, slot.size(), fmt::format("{}", value));
  }
  return text;
}

}  // namespace gridsan
