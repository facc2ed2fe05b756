// The launches that `check` makes up.
#pragma once

#include <string_view>

#include "analysis/kernel_facts.hpp"
#include "check/target.hpp"

namespace gridsan {

struct Plan {
  struct Value {
    std::vector<long double> numbers;  ///< Its own, or those that are repeated to fill its array.
    std::string_view fill;             ///< For an array, in place of numbers.
    std::uint64_t count = 0;           ///< An array's elements, or each side of an image.

    bool operator==(const Value&) const = default;
  };
  Dim3 threads{1, 1, 1};
  Dim3 group_size{1, 1, 1};
  std::uint64_t shared_bytes = 0;
  std::vector<Value> values;  ///< For each input.

  bool operator==(const Plan&) const = default;
};

/// How to choose the arguments for a group of any size. By default there are two groups, every integer is
/// large enough for two tiles, and buffers count up from 0.
struct Recipe {
  /// How many threads lie beyond the arguments that bound them, as `n` does in `i < n`.
  std::uint64_t idle_threads = 0;
  // For the integers that bound no group.
  std::uint64_t divisor = 1;
  std::optional<std::uint64_t> number;
  std::optional<std::size_t> case_index;  ///< Among the constants that each is tested against.
  bool keeps_rounds = false;              ///< Those that count rounds stay large.

  std::string_view fill = "iota";  ///< Empty for ones.
  bool is_one_group = false;
};

/// For the arguments that bound no group, the largest first, and none below `least`.
std::vector<Recipe> with_other_numbers(const Recipe& recipe, std::uint64_t least);
std::vector<Recipe> with_other_cases(const Recipe& recipe, const KernelFacts& facts);

class Planner {
 public:
  /// All must outlive it.
  Planner(const Target& target, const KernelFacts& facts, const DeviceProfile& device);

  [[nodiscard]] Plan plan(const Dim3& group_size, const Recipe& recipe) const;
  [[nodiscard]] Plan plan(const Candidate& candidate) const;
  /// The same launch in groups of another size, and as many of them.
  [[nodiscard]] Plan regrouped(Plan plan, const Dim3& group_size) const;

  /// Makes room for an access that has run off the end of an array which the plan sizes. False if it cannot.
  bool make_room(Plan& plan, const Subject& subject) const;
  [[nodiscard]] bool is_sized_by_plan(const Subject& subject) const;

  [[nodiscard]] bool is_pinned(std::size_t input) const;
  /// Whether its count follows from other inputs, or its numbers do.
  [[nodiscard]] bool is_derived(std::size_t input) const;
  [[nodiscard]] SpelledLaunch spell(Plan plan) const;

 private:
  [[nodiscard]] Dim3 threads_for(const Dim3& group_size, const Dim3& groups) const;
  [[nodiscard]] long double number_for(const Field& field, std::uint64_t span, const Recipe& recipe) const;
  [[nodiscard]] std::optional<std::size_t> input_of(const Subject& subject) const;
  [[nodiscard]] const ShapedArray* shaped(std::size_t pointer) const;
  [[nodiscard]] bool follows_from_range(std::size_t input) const;
  void shape_arrays(Plan& plan, std::uint64_t span) const;

  const Target& target_;
  const KernelFacts& facts_;
  const std::vector<Parameter>& inputs_;
  std::uint64_t shared_room_ = 0;  ///< For each array that the launch sizes.
};

}  // namespace gridsan
