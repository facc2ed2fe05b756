#include "check/shrink.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace gridsan {
namespace {

constexpr int most_tries = 300;
/// A launch that runs into the time limit counts for this many.
constexpr int cost_of_a_hang = 100;
/// Of the budget. What is left is for the report.
constexpr double time_to_shrink = 0.9;
constexpr std::size_t most_tuned_numbers = 8;

std::set<std::string> errors_of(const Replay& replay) {
  std::set<std::string> keys;
  for (const Finding& finding : replay.findings)
    if (finding.severity == Severity::error) keys.insert(defect_key(finding));
  return keys;
}

class Shrinker {
 public:
  Shrinker(Replayer& replayer, Replay replay, const Finding& finding)
      : replayer_(replayer),
        planner_(replayer.planner()),
        inputs_(replayer.facts().inputs.parameters),
        finding_(finding),
        best_(std::move(replay)) {}

  Replay run(const Dim3& least_size) && {
    accept(best_.plan, Fit::all);
    for (int round = 0; round < 2; ++round) {
      shrink_grid();
      for_each_input([&](std::size_t input) { shrink_numbers(input); });
      shrink_group(least_size);
    }
    for_each_input([&](std::size_t input) { shrink_count(input); });
    if (!replayer_.target().pins.shared_bytes)
      lower(best_.plan.shared_bytes / 4, 1,
            [](Plan& plan, std::uint64_t words) { plan.shared_bytes = 4 * words; });
    return std::move(best_);
  }

 private:
  void for_each_input(const std::function<void(std::size_t)>& visit) const {
    for (std::size_t input = 0; input < inputs_.size(); ++input)
      if (!planner_.is_pinned(input)) visit(input);
  }

  bool accept(const Plan& plan, Fit fit = Fit::none) {
    if (++tries_ > most_tries || !replayer_.budget().has_time(time_to_shrink)) return false;
    Replay replay = replayer_.run(plan, fit);
    if (replay.end == Replay::End::cut_short) tries_ += cost_of_a_hang;
    if (replay.find(finding_) == nullptr || replay.end > best_.end ||
        !std::ranges::includes(errors_of(best_), errors_of(replay)))
      return false;
    best_ = std::move(replay);
    return true;
  }

  bool attempt(const std::function<void(Plan&)>& change) {
    Plan plan = best_.plan;
    change(plan);
    return plan == best_.plan || accept(plan);
  }

  /// Doubles up from the least until the finding shows, and then halves the gap.
  void lower(std::uint64_t now, std::uint64_t least, const std::function<void(Plan&, std::uint64_t)>& set) {
    const auto holds = [&](std::uint64_t number) { return attempt([&](Plan& plan) { set(plan, number); }); };
    constexpr std::uint64_t farthest = 1 << 24;
    std::uint64_t low = least;
    for (std::uint64_t next = least; next < now && next <= farthest; next = std::max(2 * next, next + 1)) {
      if (holds(next))
        now = next;
      else
        low = next + 1;
    }
    while (low < now && now <= farthest) {
      const std::uint64_t middle = low + (now - low) / 2;
      if (holds(middle))
        now = middle;
      else
        low = middle + 1;
    }
  }

  void shrink_grid() {
    if (replayer_.target().pins.threads || replayer_.target().pins.groups) return;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::uint64_t side = best_.plan.group_size.at(axis);
      lower((best_.plan.threads.at(axis) + side - 1) / side, 1,
            [&](Plan& plan, std::uint64_t groups) { plan.threads.at(axis) = groups * side; });
    }
  }

  void shrink_group(const Dim3& least_size) {
    for (std::size_t axis = 3; axis-- > 0;) {
      lower(best_.plan.group_size.at(axis), least_size.at(axis), [&](Plan& plan, std::uint64_t side) {
        Dim3 size = plan.group_size;
        size.at(axis) = side;
        plan = planner_.regrouped(plan, size);
      });
    }
  }

  void shrink_number(std::size_t input, std::size_t index) {
    const long double number = best_.plan.values[input].numbers[index];
    const long double sign = number < 0 ? -1 : 1;
    // A fraction is above the whole numbers that are tried.
    const long double size =
        std::min(std::ceil(std::fabs(number)) + (number == std::floor(number) ? 0 : 1), 0x1p63L);
    const auto set = [&](Plan& plan, std::uint64_t next) {
      plan.values[input].numbers[index] = next == 0 ? 0 : sign * static_cast<long double>(next);
    };
    lower(static_cast<std::uint64_t>(size), 0, set);
  }

  void shrink_numbers(std::size_t input) {
    const auto numbers = [&]() -> const std::vector<long double>& {
      return best_.plan.values[input].numbers;
    };
    if (is_given_by_value(inputs_[input])) {
      if (planner_.is_derived(input)) return;
      for (std::size_t index = 0; index < numbers().size(); ++index)
        if (numbers()[index] != 1) shrink_number(input, index);
      return;
    }
    if (inputs_[input].kind != ParameterKind::buffer && inputs_[input].kind != ParameterKind::image) return;
    for (const std::vector<long double>& plain : {std::vector{0.0L}, {1.0L}, {0.0L, 1.0L}, {1.0L, 0.0L}})
      if (attempt([&](Plan& plan) {
            plan.values[input] = {.numbers = plain, .count = plan.values[input].count};
          }))
        return;
    if (!best_.plan.values[input].fill.empty()) return;
    std::size_t tuned = 0;
    for (std::size_t index = 0; index < numbers().size() && tuned < most_tuned_numbers; ++index) {
      if (numbers()[index] == 0) continue;
      shrink_number(input, index);
      ++tuned;
    }
  }

  void shrink_count(std::size_t input) {
    if (is_given_by_value(inputs_[input]) || planner_.is_derived(input)) return;
    // An array that is too short already is no better for being shorter.
    const bool is_overrun = std::ranges::any_of(best_.findings, [&](const Finding& each) {
      return each.kind == Kind::out_of_bounds && each.subject &&
             each.subject->argument == inputs_[input].offset && each.subject->offset >= 0;
    });
    if (is_overrun) return;
    lower(best_.plan.values[input].count, 1, [&](Plan& plan, std::uint64_t count) {
      Plan::Value& value = plan.values[input];
      value.count = count;
      value.numbers.resize(std::min(value.numbers.size(), count * inputs_[input].element.scalars.size()));
    });
  }

  Replayer& replayer_;
  const Planner& planner_;
  const std::vector<Parameter>& inputs_;
  const Finding& finding_;
  Replay best_;
  int tries_ = 0;
};

}  // namespace

Replay shrink(Replayer& replayer, Replay replay, const Finding& finding, const Dim3& least_size) {
  return Shrinker(replayer, std::move(replay), finding).run(least_size);
}

}  // namespace gridsan
