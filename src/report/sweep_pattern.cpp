// A rule is a decision list. Each step takes a condition under which all points are on one side, and goes on
// with the rest. So a rule is true of every point that was run; of others it says nothing. The search is
// greedy, and may miss one.
#include "report/sweep_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "report/sweep_conditions.hpp"

namespace gridsan {
namespace {

constexpr std::size_t most_ranges = 6;
constexpr std::size_t steps_tried = 4;
/// So few points are better listed than described in several steps.
constexpr std::ptrdiff_t few_points = 3;

struct Rule {
  enum class Form : std::uint8_t { comparison, clause, conjunction, disjunction };
  Form form;
  std::string text;
};

/// The rows for which a condition is `truth`, all of which are on one side.
struct Step {
  const Condition* condition;
  bool truth;
  bool inside;
  std::size_t rows;

  /// What holds for the points inside, as far as this step goes.
  [[nodiscard]] const std::string& text() const {
    return truth == inside ? condition->text : condition->negation;
  }
};

std::vector<Step> steps_of(const Condition& condition, const Evidence& evidence, const Rows& rows) {
  std::array<std::array<std::size_t, 2>, 2> counts{};  // By truth, then by side.
  const auto is_mixed = [&](bool truth) { return counts.at(truth)[0] != 0 && counts.at(truth)[1] != 0; };
  for (const std::size_t row : rows) {
    ++counts.at(condition.holds(row)).at(evidence.inside[row]);
    if (is_mixed(false) && is_mixed(true)) return {};
  }
  std::vector<Step> steps;
  for (const bool truth : {true, false}) {
    const auto [outside, inside] = counts.at(truth);
    if ((outside == 0) != (inside == 0)) steps.push_back({&condition, truth, inside != 0, outside + inside});
  }
  return steps;
}

Rule join(const Step& step, const Rule& rest) {
  using enum Rule::Form;
  const Rule::Form form = step.inside ? disjunction : conjunction;
  const bool needs_brackets = rest.form == (step.inside ? conjunction : disjunction);
  return {form, fmt::format("{} {} {}", step.text(), step.inside ? "or" : "and",
                            needs_brackets ? "(" + rest.text + ")" : rest.text)};
}

std::optional<Rule> search(const Evidence& evidence, const Rows& rows, std::size_t most_steps) {
  const std::vector<Condition> conditions = propose_conditions(evidence, rows);
  std::vector<Step> partial;
  for (const Condition& condition : conditions) {
    const std::vector<Step> steps = steps_of(condition, evidence, rows);
    if (steps.size() == 2)
      return Rule{condition.is_comparison ? Rule::Form::comparison : Rule::Form::clause, steps[0].text()};
    if (!steps.empty() && std::ranges::count(partial, steps[0].text(), &Step::text) == 0)
      partial.push_back(steps[0]);
  }
  if (most_steps == 1) return std::nullopt;

  std::ranges::sort(partial, {},
                    [&](const Step& step) { return std::pair(rows.size() - step.rows, step.condition); });
  for (const Step& step : std::span(partial).first(std::min(partial.size(), steps_tried))) {
    Rows rest = rows;
    std::erase_if(rest, [&](std::size_t row) { return step.condition->holds(row) == step.truth; });
    if (const std::optional<Rule> rule = search(evidence, rest, most_steps - 1)) return join(step, *rule);
  }
  return std::nullopt;
}

/// Leaves out the names that have one value.
Evidence gather(std::span<const SweepAxis> axes, std::span<const Membership> members) {
  Evidence evidence;
  for (const Membership member : members)
    if (member != Membership::unknown) evidence.inside.push_back(member == Membership::inside);
  std::size_t stride = members.size();
  for (const SweepAxis& axis : axes) {
    stride /= axis.values.size();
    if (axis.values.size() == 1 && axes.size() > 1) continue;
    Evidence::Column& column = evidence.columns.emplace_back(Evidence::Column{.name = axis.name});
    for (std::size_t index = 0; index < members.size(); ++index)
      if (members[index] != Membership::unknown)
        column.values.push_back(axis.values[index / stride % axis.values.size()]);
  }
  return evidence;
}

std::string list_members(std::span<const SweepAxis> axes, std::span<const Membership> members) {
  const Evidence evidence = gather(axes, members);
  std::vector<std::string> parts;
  if (evidence.columns.size() > 1 && std::ranges::count(members, Membership::inside) <= few_points) {
    for (std::size_t index = 0; index < members.size(); ++index)
      if (members[index] == Membership::inside) parts.push_back(describe(point_at(axes, index)));
    return fmt::format("for {}", fmt::join(parts, "; "));
  }
  for (const Evidence::Column& column : evidence.columns) {
    std::vector<std::int64_t> values;
    for (std::size_t row = 0; row < column.values.size(); ++row)
      if (evidence.inside[row]) values.push_back(column.values[row]);
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    parts.push_back(fmt::format("{} = {}", column.name, render_values(values)));
  }
  return fmt::format("for {}{}", parts.size() > 1 ? "some combinations of " : "", fmt::join(parts, " with "));
}

/// Without overflow, as `values` is sorted.
std::uint64_t step_after(std::span<const std::int64_t> values, std::size_t index) {
  return static_cast<std::uint64_t>(values[index + 1]) - static_cast<std::uint64_t>(values[index]);
}

/// How many of the first values are evenly spaced; 1 if too few to be worth a range.
std::size_t leading_run(std::span<const std::int64_t> values) {
  std::size_t length = 1;
  while (length < values.size() && step_after(values, length - 1) == step_after(values, 0)) ++length;
  return length < 3 ? 1 : length;
}

}  // namespace

std::optional<std::string> find_rule(std::span<const SweepAxis> axes, std::span<const Membership> members) {
  if (std::ranges::count(members, Membership::outside) == 0) return "for every value";
  const Evidence evidence = gather(axes, members);
  Rows rows(evidence.inside.size());
  std::iota(rows.begin(), rows.end(), 0);

  std::size_t most_steps = evidence.columns.size() > 1 ? 3 : 2;
  if (std::ranges::count(members, Membership::inside) <= few_points) most_steps = 1;
  for (std::size_t steps = 1; steps <= most_steps; ++steps)
    if (const std::optional<Rule> rule = search(evidence, rows, steps))
      return (rule->form == Rule::Form::comparison ? "for " : "when ") + rule->text;
  return std::nullopt;
}

std::string describe_members(std::span<const SweepAxis> axes, std::span<const Membership> members) {
  const std::optional<std::string> rule = find_rule(axes, members);
  return rule ? *rule : list_members(axes, members);
}

std::string render_values(std::span<const std::int64_t> values) {
  std::vector<std::string> ranges;
  for (auto rest = values; !rest.empty();) {
    const std::size_t length = leading_run(rest);
    std::string& range = ranges.emplace_back(fmt::format("{}", rest.front()));
    if (length > 1) range += fmt::format("..{}", rest[length - 1]);
    if (length > 1 && step_after(rest, 0) != 1) range += fmt::format(":{}", step_after(rest, 0));
    rest = rest.subspan(length);
  }
  if (ranges.size() <= most_ranges) return fmt::format("{}", fmt::join(ranges, ", "));
  return fmt::format("{}, ..., {} ({} values)", fmt::join(std::span(ranges).first(most_ranges - 2), ", "),
                     ranges.back(), values.size());
}

}  // namespace gridsan
