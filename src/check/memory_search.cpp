#include "check/memory_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "check/excuses.hpp"
#include "check/group_sizes.hpp"
#include "check/shrink.hpp"

namespace gridsan {
namespace {

/// Of the budget.
constexpr double time_to_search = 0.7;
constexpr int most_hangs = 4;
/// Odd, and more than one, so that a subgroup is cut and a neighbour of the last thread is idle too.
constexpr std::uint64_t idle_threads = 3;
/// Those after it have small numbers, whatever the size of the group.
constexpr std::size_t last_large_recipe = 2;

/// One launch at each group size.
struct Trial {
  Recipe recipe;
  Replay replay;
};
using Trials = std::vector<Trial>;

bool names_line(const Finding& finding, const Location& line) {
  const auto is_on_it = [&](const Location& place) {
    return place.line == line.line && place.file == line.file;
  };
  return (finding.location && is_on_it(*finding.location)) ||
         std::ranges::any_of(finding.related, is_on_it, &Related::location);
}

class MemorySearch {
 public:
  MemorySearch(Replayer& replayer, const LaunchLimits& limits, bool are_proved)
      : replayer_(replayer), facts_(replayer.facts()), limits_(limits), are_proved_(are_proved) {
    recipes_ = {Recipe{}};
    for (const Recipe& other : with_other_numbers({}, 1)) recipes_.push_back(other);
    for (const Recipe& other : with_other_cases({}, facts_)) recipes_.push_back(other);
    recipes_.push_back({.fill = "zeros"});
  }

  MemoryVerdict run() && {
    Trials trials;
    // An overrun that keeps larger sizes from being tried may turn out to be the arguments' doing.
    for (int round = 0; round < 2; ++round) {
      try_sizes(usual_sizes(facts_, limits_), trials);
      excuse_by_arguments(trials);
    }
    try_sizes(sizes_to_add(trials), trials);
    excuse_by_arguments(trials);
    if (is_cut_short()) {
      verdict_.gap = refusal_.empty() ? "its launches take too long" : refusal_;
    } else if (trials.empty()) {
      if (!has_diverged_) verdict_.gap = "no launch that was tried ran to its end";
    } else {
      blame_lasting(trials);
      describe_needs(trials);
      try_idle_threads(trials);
    }
    find_fitting_sizes();
    return std::move(verdict_);
  }

 private:
  [[nodiscard]] bool is_cut_short() const {
    return hangs_ >= most_hangs || !refusal_.empty() || !replayer_.budget().has_time(time_to_search);
  }

  [[nodiscard]] bool is_our_overrun(const Finding& finding) const {
    return finding.kind == Kind::out_of_bounds && finding.subject && finding.subject->is_local &&
           finding.subject->offset >= 0 && replayer_.planner().is_sized_by_plan(*finding.subject);
  }

  [[nodiscard]] bool is_defect(const Finding& finding) const {
    // Every buffer is filled, so nothing else is undefined.
    if (finding.kind == Kind::uninitialized) return true;
    if (finding.kind == Kind::subgroup_misuse) return finding.subject || are_proved_;
    return (finding.kind == Kind::out_of_bounds || finding.kind == Kind::data_race) && finding.subject &&
           finding.subject->is_local && !is_our_overrun(finding);
  }

  /// Those that no other arguments avoid.
  [[nodiscard]] auto defects_of(const Replay& replay) const {
    return replay.findings | std::views::filter([this](const Finding& finding) {
             return is_defect(finding) && !excused_.contains(defect_key(finding));
           });
  }

  [[nodiscard]] bool is_clean(const Trial& trial) const {
    return std::ranges::none_of(defects_of(trial.replay),
                                [](const Finding& each) { return each.severity == Severity::error; });
  }

  bool is_telling(const Replay& replay) {
    const bool diverges = !are_proved_ && std::ranges::any_of(replay.findings, is_divergence);
    has_diverged_ |= diverges;
    return replay.end == Replay::End::completed && !diverges &&
           std::ranges::none_of(replay.findings, [&](const Finding& each) { return is_our_overrun(each); });
  }

  Replay launch(const Dim3& size, const Recipe& recipe) {
    Replay replay = replayer_.run(replayer_.planner().plan(size, recipe), Fit::shared);
    for (const Finding& finding : replay.findings)
      if (finding.kind == Kind::unsupported && replay.end == Replay::End::cut_short)
        refusal_ = finding.message;
    hangs_ += std::ranges::count(replay.findings, Kind::hang, &Finding::kind) != 0 ? 1 : 0;
    return replay;
  }

  [[nodiscard]] bool overruns(const Replay& replay) const {
    return std::ranges::any_of(defects_of(replay),
                               [](const Finding& each) { return each.kind == Kind::out_of_bounds; });
  }

  /// Whether it holds a group that overruns an array by being large: some group fits, but none that holds
  /// that one.
  [[nodiscard]] bool is_too_large(const Dim3& size) const {
    const auto holds = [](const Dim3& outer, const Dim3& inner) {
      return std::ranges::equal(outer, inner, std::greater_equal());
    };
    std::vector<Dim3> fitting;
    std::vector<Dim3> overrunning;
    for (const Replay& replay : completed_)
      (overruns(replay) ? overrunning : fitting).push_back(replay.plan.group_size);
    return !fitting.empty() && std::ranges::any_of(overrunning, [&](const Dim3& bad) {
      return holds(size, bad) &&
             std::ranges::none_of(fitting, [&](const Dim3& good) { return holds(good, bad); });
    });
  }

  void try_sizes(const std::vector<Dim3>& sizes, Trials& trials) {
    for (const Dim3& size : sizes) {
      if (is_too_large(size) || !tried_.insert(size).second) continue;
      std::optional<Plan> last;
      for (std::size_t index = first_recipe_; index < recipes_.size() && !is_cut_short(); ++index) {
        const Plan plan = replayer_.planner().plan(size, recipes_[index]);
        if (std::exchange(last, plan) == plan) continue;
        Replay replay = launch(size, recipes_[index]);
        const bool is_whole = replay.end == Replay::End::completed;
        if (is_whole) completed_.push_back(replay);
        if (is_telling(replay)) {
          trials.push_back({recipes_[index], std::move(replay)});
          break;
        }
        if (is_whole && std::ranges::any_of(replay.findings, is_divergence)) break;
        // Larger groups would take longer still.
        if (replay.end == Replay::End::cut_short) {
          index = std::max(index, last_large_recipe);
          first_recipe_ = std::min(index + 1, recipes_.size() - 1);
        }
      }
    }
    std::ranges::sort(trials, is_smaller, [](const Trial& trial) { return trial.replay.plan.group_size; });
  }

  /// All the hinted ones if no size is clean, and otherwise those that tell where the clean ones end.
  [[nodiscard]] std::vector<Dim3> sizes_to_add(const Trials& trials) const {
    std::vector<Dim3> sizes = hinted_sizes(facts_, limits_);
    const auto threads = [](const Trial& trial) { return volume(trial.replay.plan.group_size); };
    const auto last =
        std::ranges::find_if(trials | std::views::reverse, [&](const Trial& each) { return is_clean(each); });
    if (last == trials.rend()) return has_diverged_ && trials.empty() ? std::vector<Dim3>() : sizes;
    std::erase_if(sizes, [&](const Dim3& size) {
      return last == trials.rbegin() || volume(size) <= threads(*last) ||
             volume(size) >= threads(*last.base());
    });
    return sizes;
  }

  /// Whether that launch runs what it must, and without the defect.
  bool avoids(const Finding& defect, const Dim3& size, const Excuse& excuse) {
    const Plan plan = replayer_.planner().plan(size, excuse.recipe);
    const auto known = std::ranges::find(variations_, plan, &std::pair<Plan, Replay>::first);
    const Replay& replay = known != variations_.end()
                               ? known->second
                               : variations_.emplace_back(plan, launch(size, excuse.recipe)).second;
    return is_telling(replay) && replay.find(defect) == nullptr &&
           (excuse.must_access.empty() ||
            std::ranges::includes(replayer_.shared_accesses_of(replay.plan), excuse.must_access));
  }

  /// What the kernel needs instead, if other arguments avoid the defect.
  std::optional<std::string> excuse(const Finding& finding, const Trial& trial) {
    const std::string defect =
        fmt::format("`{}` on line {}", info(finding.kind).name, finding.location->line);
    if (depends_on_variables(finding, facts_)) return "values in its variables that avoid " + defect;
    const Dim3& size = trial.replay.plan.group_size;
    const Plan own = replayer_.planner().plan(size, trial.recipe);
    for (const Excuse& each : excuses_for(finding, trial.recipe, facts_)) {
      if (replayer_.planner().plan(size, each.recipe) != own && !is_cut_short() &&
          avoids(finding, size, each))
        return each.recipe.is_one_group ? "a single group" : "arguments that avoid " + defect;
    }
    return std::nullopt;
  }

  void excuse_by_arguments(const Trials& trials) {
    // In the largest group that shows it, a defect is least likely to be avoided by chance.
    for (const Trial& trial : trials | std::views::reverse) {
      for (const Finding& finding : trial.replay.findings) {
        if (!is_defect(finding) || !judged_.insert(defect_key(finding)).second) continue;
        const std::optional<std::string> need = excuse(finding, trial);
        if (!need) continue;
        excused_.insert(defect_key(finding));
        if (finding.severity == Severity::error && lasts(finding, trials)) add_need(*need);
      }
    }
  }

  void add_need(const std::string& need) {
    constexpr std::size_t most_needs = 3;
    if (verdict_.needs.size() < most_needs && std::ranges::count(verdict_.needs, need) == 0)
      verdict_.needs.push_back(need);
  }

  /// An index that is one too far reads what is unwritten in a small group, and overruns in a large one.
  [[nodiscard]] bool lasts(const Finding& finding, const Trials& trials) const {
    return std::ranges::all_of(trials, [&](const Trial& trial) {
      return trial.replay.find(finding) != nullptr ||
             (finding.kind == Kind::out_of_bounds &&
              std::ranges::any_of(defects_of(trial.replay), [&](const Finding& other) {
                return other.kind == Kind::uninitialized && names_line(other, *finding.location);
              }));
    });
  }

  void blame(const Finding& finding, const Trials& trials) {
    // Of the launches that show it, the one that shows least else.
    const Trial& plainest = *std::ranges::min_element(trials, {}, [&](const Trial& trial) {
      return std::pair(trial.replay.find(finding) == nullptr,
                       std::ranges::distance(defects_of(trial.replay)));
    });
    const Replay replay = shrink(replayer_, plainest.replay, finding, plainest.replay.plan.group_size);
    Finding& blamed = verdict_.findings.emplace_back(replayer_.reproducible(finding, replay));
    if (trials.size() > 1)
      blamed.notes.push_back(fmt::format(
          "none of the {} group sizes that were tried, from {} to {} threads, avoids it", trials.size(),
          volume(trials.front().replay.plan.group_size), volume(trials.back().replay.plan.group_size)));
    if (finding.kind != Kind::data_race) return;
    for (const Finding& other : replay.findings)
      if (is_divergence(other)) verdict_.findings.push_back(replayer_.reproducible(other, replay));
  }

  void blame_lasting(const Trials& trials) {
    std::map<std::string, Finding> lasting;
    for (const Trial& trial : trials)
      for (const Finding& finding : defects_of(trial.replay))
        if (!lasting.contains(defect_key(finding)) && lasts(finding, trials))
          lasting.emplace(defect_key(finding), finding);
    for (const auto& [key, finding] : lasting) blame(finding, trials);
    for (const auto& [key, finding] : lasting) excused_.insert(key);
  }

  void describe_needs(const Trials& trials) {
    std::vector<Dim3> good;
    std::vector<Dim3> bad;
    for (const Trial& trial : trials) (is_clean(trial) ? good : bad).push_back(trial.replay.plan.group_size);
    if (good.empty() && verdict_.findings.empty())
      add_need(fmt::format("a launch unlike the {} that were tried, each of which shows some defect",
                           trials.size()));
    // Beside an overrun at every size, the rest says nothing of what the kernel was written for.
    if (good.empty() || std::ranges::count(verdict_.findings, Kind::out_of_bounds, &Finding::kind) != 0)
      return;
    for (const Dim3& size : usual_sizes(facts_, limits_))
      if (!tried_.contains(size)) bad.push_back(size);
    const std::vector<std::string> words = describe_sizes(good, bad);
    verdict_.needs.insert(verdict_.needs.begin(), words.begin(), words.end());
  }

  /// A kernel that tests its threads against a bound means to work where some are beyond it.
  void try_idle_threads(const Trials& full) {
    if (std::ranges::none_of(facts_.fields, [](const auto& field) { return field.second.bounds_threads; }))
      return;
    Trials trials;
    for (const Trial& trial : full) {
      if (!is_clean(trial)) continue;
      Recipe recipe = trial.recipe;
      recipe.idle_threads = idle_threads;
      Replay replay = launch(trial.replay.plan.group_size, recipe);
      if (is_cut_short()) return;
      if (!is_telling(replay)) continue;
      if (defects_of(replay).empty()) return;
      trials.push_back({recipe, std::move(replay)});
    }
    judged_ = excused_;
    excuse_by_arguments(trials);
    if (!is_cut_short()) blame_lasting(trials);
  }

  void find_fitting_sizes() {
    LaunchLimits fitting = limits_;
    fitting.most_size = limits_.least_size;
    fitting.most_threads = 0;
    for (const Replay& replay : completed_) {
      if (overruns(replay)) continue;
      fitting.most_threads = std::max(fitting.most_threads, volume(replay.plan.group_size));
      std::ranges::transform(fitting.most_size, replay.plan.group_size, fitting.most_size.begin(),
                             std::ranges::max);
    }
    if (fitting.most_threads != 0 &&
        std::ranges::any_of(completed_, [&](const Replay& each) { return overruns(each); }))
      verdict_.fitting = fitting;
  }

  Replayer& replayer_;
  const KernelFacts& facts_;
  const LaunchLimits& limits_;
  bool are_proved_;
  std::vector<Recipe> recipes_;  ///< At each size, the first that runs to its end is used.
  std::size_t first_recipe_ = 0;
  std::set<Dim3> tried_;
  std::vector<Replay> completed_;
  std::vector<std::pair<Plan, Replay>> variations_;
  std::set<std::string> judged_;
  std::set<std::string> excused_;  ///< Or blamed already.
  int hangs_ = 0;
  std::string refusal_;  ///< What the engine cannot run.
  bool has_diverged_ = false;
  MemoryVerdict verdict_;
};

}  // namespace

MemoryVerdict search_memory(Replayer& replayer, const LaunchLimits& limits, bool are_proved) {
  return MemorySearch(replayer, limits, are_proved).run();
}

}  // namespace gridsan
