#include "check/plan.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <utility>

#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr std::uint64_t most_buffer_bytes = 32 << 20;
constexpr std::uint64_t most_first_elements = 1 << 15;
constexpr std::uint64_t most_first_bytes = 1 << 20;
constexpr std::uint64_t usual_tile = 32;
constexpr std::uint64_t most_image_side = 128;
constexpr std::uint64_t most_volume_side = 16;

/// The value that has the low bits of `whole`.
long double wrapped(ScalarType type, std::int64_t whole) {
  const unsigned unused = 64 - 8 * size_of(type);
  const std::uint64_t high = static_cast<std::uint64_t>(whole) << unused;
  return is_signed_integer(type) ? static_cast<long double>(static_cast<std::int64_t>(high) >> unused)
                                 : static_cast<long double>(high >> unused);
}

std::string spell_numbers(const std::vector<long double>& numbers) {
  std::vector<std::string> words;
  words.reserve(numbers.size());
  for (const long double number : numbers) {
    const bool is_whole = number == std::floor(number) && std::fabs(number) < 0x1p64L;
    words.push_back(is_whole ? fmt::format("{:.0f}", number)
                             : fmt::format("{}", static_cast<double>(number)));
  }
  return words.empty() ? "0" : fmt::format("{}", fmt::join(words, ","));
}

std::string spell_value(const Parameter& input, const Plan::Value& value) {
  if (is_given_by_value(input)) return spell_numbers(value.numbers);
  if (input.kind == ParameterKind::sampler) return "clamp-to-edge,nearest";
  if (input.kind == ParameterKind::shared) return std::to_string(value.count);
  std::string fill = value.fill.empty() ? spell_numbers(value.numbers) : std::string(value.fill);
  if (fill == "0") fill = "zeros";
  const std::size_t sides = input.kind == ParameterKind::image ? side_count(input.image_shape) : 1;
  return fmt::format("{}:{}", fmt::join(std::vector(sides, value.count), "x"), fill);
}

std::uint64_t element_size(const Parameter& input) { return std::max(input.element.size, 1U); }

long double product_of(const std::vector<long double>& numbers) {
  long double product = 1;
  for (const long double number : numbers) product *= number;
  return product;
}

}  // namespace

std::vector<Recipe> with_other_numbers(const Recipe& recipe, std::uint64_t least) {
  std::vector<Recipe> all;
  for (const std::uint64_t divisor : {2, 4}) {
    all.emplace_back(recipe).divisor = divisor;
    all.back().number.reset();
  }
  for (std::uint64_t number = 4; number >= least; number /= 2) all.emplace_back(recipe).number = number;
  return all;
}

std::vector<Recipe> with_other_cases(const Recipe& recipe, const KernelFacts& facts) {
  constexpr std::size_t most_cases = 4;
  std::size_t cases = 0;
  for (const auto& [field, use] : facts.fields) cases = std::max(cases, use.cases.size());
  std::vector<Recipe> all;
  for (std::size_t index = 0; index <= std::min(cases, most_cases); ++index)
    all.emplace_back(recipe).case_index = index;
  return all;
}

Planner::Planner(const Target& target, const KernelFacts& facts, const DeviceProfile& device)
    : target_(target), facts_(facts), inputs_(facts.inputs.parameters) {
  const std::uint64_t arrays = std::ranges::count(inputs_, ParameterKind::shared, &Parameter::kind) +
                               (facts.has_dynamic_shared ? 1 : 0);
  const std::uint64_t room =
      device.shared_bytes - std::min(device.shared_bytes, facts.resources.shared_bytes);
  if (arrays != 0) shared_room_ = room / arrays / 16 * 16;
}

bool Planner::is_pinned(std::size_t input) const {
  return target_.pins.arguments.contains(inputs_[input].name);
}

const ShapedArray* Planner::shaped(std::size_t pointer) const {
  const auto found = std::ranges::find(target_.shaped_arrays, pointer, &ShapedArray::pointer);
  return found != target_.shaped_arrays.end() && found->range ? &*found : nullptr;
}

bool Planner::follows_from_range(std::size_t input) const {
  return std::ranges::any_of(target_.shaped_arrays, [&](const ShapedArray& array) {
    return array.extent == input || array.offset == input;
  });
}

bool Planner::is_derived(std::size_t input) const {
  return shaped(input) != nullptr || follows_from_range(input);
}

Dim3 Planner::threads_for(const Dim3& group_size, const Dim3& groups) const {
  if (target_.pins.threads) return *target_.pins.threads;
  Dim3 threads = target_.pins.groups.value_or(groups);
  for (std::size_t axis = 0; axis < 3; ++axis) threads.at(axis) *= group_size.at(axis);
  return threads;
}

long double Planner::number_for(const Field& field, std::uint64_t span, const Recipe& recipe) const {
  const ScalarType type = inputs_[field.parameter].element.scalars[field.scalar].type;
  const auto found = facts_.fields.find(field);
  if (!is_integer(type)) return 1;
  const FieldUse use = found != facts_.fields.end() ? found->second : FieldUse{};
  std::uint64_t number = recipe.number.value_or(std::max<std::uint64_t>(span / recipe.divisor, 1));
  if (recipe.keeps_rounds && use.counts_rounds) number = span;
  if (use.bounds_groups) {
    number = span - (use.bounds_threads ? std::min(recipe.idle_threads, span - 1) : 0);
  } else if (recipe.case_index && *recipe.case_index < use.cases.size()) {
    return wrapped(type, *std::next(use.cases.begin(), static_cast<std::ptrdiff_t>(*recipe.case_index)));
  } else if (!use.is_ordered) {
    const auto positive = use.cases.upper_bound(0);
    if (recipe.case_index == use.cases.size()) return 0;
    return positive != use.cases.end() ? wrapped(type, *positive) : 1;
  }
  return std::min(number, std::uint64_t{1} << (8 * size_of(type) - 2));
}

void Planner::shape_arrays(Plan& plan, std::uint64_t span) const {
  for (const ShapedArray& array : target_.shaped_arrays) {
    if (!array.range) continue;
    std::vector<long double>& range = plan.values[*array.range].numbers;
    const auto use = facts_.fields.find({*array.range, 0});
    if (inputs_[array.pointer].kind == ParameterKind::shared)
      std::ranges::fill(range,
                        range.size() == 1 ? volume(plan.group_size) : std::ranges::max(plan.group_size));
    else if (use == facts_.fields.end() || !use->second.bounds_groups)
      std::ranges::fill(range, range.size() == 1 ? volume(plan.threads) : span);
  }
}

Plan Planner::plan(const Dim3& group_size, const Recipe& recipe) const {
  Dim3 groups{1, 1, 1};
  const auto* const numbered = std::ranges::find(facts_.reads_group, true);
  if (numbered != facts_.reads_group.end() && !recipe.is_one_group)
    groups.at(numbered - facts_.reads_group.begin()) = 2;
  Plan plan{.threads = threads_for(group_size, groups), .group_size = group_size};
  if (facts_.has_dynamic_shared) plan.shared_bytes = target_.pins.shared_bytes.value_or(shared_room_);
  // Loops over tiles go round twice, but idle threads must be those of the launch.
  const std::uint64_t tile = std::max({std::ranges::max(group_size), facts_.longest_step, usual_tile});
  const std::uint64_t span =
      std::max(std::ranges::max(plan.threads), recipe.idle_threads == 0 ? 2 * tile : 1);
  // A buffer that is too short does no harm yet, but each access beyond it is slow.
  const std::uint64_t rows = facts_.reads_thread[1] ? span : 2;
  const std::uint64_t elements =
      std::min(std::max(2 * volume(plan.threads), rows * span), most_first_elements);
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    const Parameter& input = inputs_[index];
    Plan::Value& value = plan.values.emplace_back();
    if (is_given_by_value(input)) {
      for (std::uint64_t scalar = 0; scalar < input.element.scalars.size(); ++scalar)
        value.numbers.push_back(number_for({index, scalar}, span, recipe));
    } else if (input.kind == ParameterKind::shared) {
      value.count = std::max<std::uint64_t>(shared_room_ / element_size(input), 1);
    } else {
      value = {.numbers = {1}, .fill = recipe.fill};
      value.count =
          input.kind == ParameterKind::image
              ? std::min(span, side_count(input.image_shape) == 3 ? most_volume_side : most_image_side)
              : std::max<std::uint64_t>(std::min(elements, most_first_bytes / element_size(input)), 1);
    }
  }
  shape_arrays(plan, span);
  return plan;
}

Plan Planner::plan(const Candidate& candidate) const {
  Plan plan = this->plan(candidate.group_size, {.number = 1, .fill = "zeros", .is_one_group = true});
  plan.threads = candidate.threads;
  for (const auto& [field, number] : candidate.values) {
    const Parameter& input = inputs_[field.parameter];
    Plan::Value& value = plan.values[field.parameter];
    if (is_given_by_value(input)) {
      if (field.scalar < value.numbers.size()) value.numbers[field.scalar] = number;
      continue;
    }
    const std::uint64_t elements = field.scalar / input.element.scalars.size() + 1;
    if (elements * element_size(input) > most_buffer_bytes) continue;
    if (!std::exchange(value.fill, {}).empty()) value.numbers.clear();
    value.numbers.resize(std::max(value.numbers.size(), elements * input.element.scalars.size()));
    value.numbers[field.scalar] = number;
    value.count = std::max(value.count, elements);
  }
  return plan;
}

Plan Planner::regrouped(Plan plan, const Dim3& group_size) const {
  plan.threads =
      threads_for(group_size, Geometry{.threads = plan.threads, .group_size = plan.group_size}.groups());
  plan.group_size = group_size;
  return plan;
}

std::optional<std::size_t> Planner::input_of(const Subject& subject) const {
  for (std::size_t index = 0; index < inputs_.size(); ++index)
    if (inputs_[index].kind != ParameterKind::value && inputs_[index].offset == subject.argument)
      return index;
  return std::nullopt;
}

bool Planner::is_sized_by_plan(const Subject& subject) const {
  if (subject.is_dynamic_shared) return !target_.pins.shared_bytes;
  const std::optional<std::size_t> input = input_of(subject);
  return input && !is_pinned(*input) && !is_given_by_value(inputs_[*input]);
}

bool Planner::make_room(Plan& plan, const Subject& subject) const {
  if (subject.offset < 0 || !is_sized_by_plan(subject)) return false;
  const auto grow = [&](std::uint64_t& count, std::uint64_t each, std::uint64_t most_bytes) {
    const std::uint64_t needed = subject.offset / each + 1;
    const std::uint64_t wanted = std::min(std::max(2 * count, std::bit_ceil(needed)), most_bytes / each);
    return needed <= wanted && wanted > std::exchange(count, std::max(count, wanted));
  };
  if (subject.is_dynamic_shared) return grow(plan.shared_bytes, 1, shared_room_);
  const std::size_t index = *input_of(subject);
  const Parameter& input = inputs_[index];
  const std::uint64_t most_bytes = subject.is_local ? shared_room_ : most_buffer_bytes;
  if (input.kind == ParameterKind::image) return false;
  const ShapedArray* const array = shaped(index);
  if (array == nullptr) return grow(plan.values[index].count, element_size(input), most_bytes);

  if (is_pinned(*array->range)) return false;
  std::vector<long double> range = plan.values[*array->range].numbers;
  for (long double& side : range) side = std::max(2 * side, 1.0L);
  if (product_of(range) * element_size(input) > most_bytes) return false;
  plan.values[*array->range].numbers = std::move(range);
  return true;
}

SpelledLaunch Planner::spell(Plan plan) const {
  for (const ShapedArray& array : target_.shaped_arrays) {
    if (!array.range) continue;
    std::vector<long double>& range = plan.values[*array.range].numbers;
    if (is_pinned(*array.range)) {
      range.clear();
      for (const std::string_view side : split(target_.pins.arguments.at(inputs_[*array.range].name), ','))
        range.push_back(parse_number<std::uint64_t>(trim(side)).value_or(1));
    }
    Plan::Value& memory = plan.values[array.pointer];
    const Parameter& input = inputs_[array.pointer];
    memory.count = std::clamp<long double>(product_of(range), 1,
                                           std::ceil(1.0L * most_buffer_bytes / element_size(input)));
    memory.numbers.resize(std::min(memory.numbers.size(), memory.count * input.element.scalars.size()));
    if (array.extent) plan.values[*array.extent].numbers = range;
    if (array.offset) std::ranges::fill(plan.values[*array.offset].numbers, 0);
  }
  SpelledLaunch launch{
      .threads = plan.threads, .group_size = plan.group_size, .shared_bytes = plan.shared_bytes};
  for (std::size_t index = 0; index < inputs_.size(); ++index)
    launch.values.push_back(is_pinned(index) ? target_.pins.arguments.at(inputs_[index].name)
                                             : spell_value(inputs_[index], plan.values[index]));
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    const auto use = facts_.fields.lower_bound({index, 0});
    const bool is_idle = inputs_[index].kind == ParameterKind::value && launch.values[index] == "1" &&
                         (use == facts_.fields.end() || use->first.parameter != index) &&
                         std::ranges::count(target_.shaped_arrays, index, &ShapedArray::range) == 0;
    if (!is_pinned(index) && (is_idle || follows_from_range(index))) launch.implied.insert(index);
  }
  return launch;
}

}  // namespace gridsan
