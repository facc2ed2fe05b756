#include "check/excuses.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace gridsan {
namespace {

/// The accesses to shared memory that a finding names.
class Accesses {
 public:
  Accesses(const Finding& finding, const KernelFacts& facts) {
    if (finding.location) add(*finding.location, facts);
    for (const Related& other : finding.related) add(other.location, facts);
  }

  [[nodiscard]] bool empty() const { return on_its_lines_.empty(); }

  template <class Test>
  [[nodiscard]] bool any(const Test& test) const {
    return std::ranges::any_of(on_its_lines_, test);
  }

  /// Whether the contents of buffers have a say on both sides of a race, or scatter one of two writes.
  [[nodiscard]] bool are_chosen_by_contents() const {
    const auto is_indexed = [](const SharedAccess& each) { return each.address.by_contents; };
    const auto is_chosen = [&](const SharedAccess& each) {
      return is_indexed(each) || each.threads.by_contents;
    };
    const auto all = std::views::values(named_);
    return std::ranges::all_of(all, is_chosen) ||
           (std::ranges::all_of(all, &SharedAccess::writes) && std::ranges::any_of(all, is_indexed));
  }

  /// Those of which a launch can tell whether it has made them.
  [[nodiscard]] std::set<SourcePosition> places() const {
    std::set<SourcePosition> all;
    for (const auto& [place, access] : named_)
      if (access.is_plain) all.insert(place);
    return all;
  }

 private:
  void add(const Location& location, const KernelFacts& facts) {
    const auto& all = facts.shared_accesses;
    for (const auto& [place, access] :
         std::ranges::subrange(all.lower_bound({location.file, location.line}),
                               all.lower_bound({location.file, location.line + 1}))) {
      on_its_lines_.push_back(access);
      if (place.column == location.column) named_.emplace(place, access);
    }
  }

  std::map<SourcePosition, SharedAccess> named_;
  std::vector<SharedAccess> on_its_lines_;  ///< Races between the same two lines are one finding.
};

Recipe in_one_group(Recipe recipe) {
  recipe.is_one_group = true;
  return recipe;
}

Recipe with_ones(Recipe recipe) {
  recipe.fill = {};
  return recipe;
}

std::vector<Excuse> excuses_for_race(const Accesses& accesses, Recipe recipe) {
  const std::set places = accesses.are_chosen_by_contents() ? std::set<SourcePosition>() : accesses.places();
  std::vector<Excuse> all{{in_one_group(recipe), places}};
  if (!accesses.any([](const SharedAccess& each) { return each.address.by_any() || each.threads.by_any(); }))
    return all;
  all.push_back({with_ones(recipe), places});

  // A race between two laps of a loop needs both.
  recipe.keeps_rounds = !recipe.number;
  const bool is_placed = accesses.any([](const SharedAccess& each) { return each.address.by_numbers; });
  for (const Recipe& other : with_other_numbers(recipe, 2))
    all.push_back({other, is_placed ? std::set<SourcePosition>() : places});
  return all;
}

/// Whether other contents could change what it accesses, or what has been written there.
bool depends_on_contents(const Finding& defect, const Accesses& accesses, const KernelFacts& facts) {
  const auto is_steered_write = [](const SharedAccess& each) {
    return each.writes && (each.address.by_contents || each.threads.by_contents);
  };
  return accesses.any([](const SharedAccess& each) { return each.address.by_contents; }) ||
         (defect.kind == Kind::uninitialized &&
          std::ranges::any_of(std::views::values(facts.shared_accesses), is_steered_write));
}

}  // namespace

std::vector<Excuse> excuses_for(const Finding& defect, const Recipe& recipe, const KernelFacts& facts) {
  const Accesses accesses(defect, facts);
  if (defect.kind == Kind::data_race) return excuses_for_race(accesses, recipe);

  const bool is_unwritten = defect.kind == Kind::uninitialized;
  const std::set places =
      depends_on_contents(defect, accesses, facts) ? std::set<SourcePosition>() : accesses.places();
  std::vector<Excuse> all{{in_one_group(recipe), places}};
  for (const Recipe& other : with_other_numbers(recipe, 1)) all.push_back({.recipe = other});
  if (is_unwritten)
    for (const Recipe& other : with_other_cases(recipe, facts)) all.push_back({.recipe = other});
  // A private variable that some contents leave unset is the kernel's fault.
  if (!is_unwritten || !accesses.empty()) all.push_back({with_ones(recipe), places});
  return all;
}

bool depends_on_variables(const Finding& defect, const KernelFacts& facts) {
  if (defect.kind != Kind::data_race) return facts.is_steered_by_variables;
  return Accesses(defect, facts).any([](const SharedAccess& each) {
    return each.address.by_variables || each.threads.by_variables;
  });
}

}  // namespace gridsan
