#include "check/witness_search.hpp"

#include <algorithm>

#include "check/group_sizes.hpp"
#include "check/shrink.hpp"

namespace gridsan {
namespace {

/// Of the budget.
constexpr double time_to_solve = 0.8;
constexpr double time_to_search = 0.9;
constexpr std::size_t most_causes = 8;
constexpr std::size_t most_sizes = 6;

bool is_at(const Location& place, const SourcePosition& position) {
  return place.line == position.line && place.file == position.file;
}

class WitnessSearch {
 public:
  WitnessSearch(Replayer& replayer, KernelAnalysis& analysis, const LaunchLimits& limits, const Proof& proof,
                const std::function<void(Finding)>& on_found)
      : replayer_(replayer), analysis_(analysis), limits_(limits), proof_(proof), on_found_(on_found) {}

  void run() {
    try_candidates(Reach::near);
    if (reported_.empty()) try_small_launches();
    conclude(nullptr);
    if (reported_.empty()) try_candidates(Reach::far);
  }

 private:
  struct Witness {
    Replay replay;
    Finding finding;
  };

  [[nodiscard]] bool has_error() const { return best_ && best_->finding.severity == Severity::error; }

  void try_candidates(Reach reach) {
    std::set<const void*> causes;
    for (const Doubt& doubt : proof_.doubts) {
      if (causes.size() == most_causes || !causes.insert(doubt.cause).second) continue;
      analysis_.suggest(
          doubt, reach, replayer_.target().api.tolerates_exited_threads,
          [&] { return replayer_.budget().has_time(time_to_solve); },
          [&](const Candidate& candidate) { return offer(replayer_.planner().plan(candidate)); });
      conclude(&doubt);
    }
  }

  /// Whether it is at a place that is proved for whole subgroups, which this launch does not have.
  [[nodiscard]] bool is_ruled_out_by_need(const Finding& finding, const Plan& plan) const {
    return proof_.needs_whole_subgroups && plan.group_size[0] % limits_.subgroup_size != 0 &&
           doubt_about(finding, nullptr) == nullptr;
  }

  /// Returns whether the launch shows divergence.
  bool offer(const Plan& plan) {
    if (!replayer_.budget().has_time(time_to_search)) return false;
    const Replay replay = replayer_.run(plan, Fit::all);
    // The gravest come first.
    const auto found = std::ranges::find_if(replay.findings, [&](const Finding& each) {
      return is_divergence(each) && !is_ruled_out_by_need(each, plan);
    });
    if (found == replay.findings.end() || replay.end == Replay::End::refused) return false;
    if (!best_ || found->severity > best_->finding.severity) best_ = {replay, *found};
    return true;
  }

  [[nodiscard]] std::vector<Dim3> sizes() const {
    KernelFacts facts = replayer_.facts();
    facts.reads_thread[0] = true;
    std::vector<Dim3> all = usual_sizes(facts, limits_);
    std::erase_if(all, [&](const Dim3& size) {
      const bool is_flat = volume(size) == size[0];
      const bool is_plain = is_flat ? size[0] % limits_.subgroup_size == 0 && size[0] <= 256
                                    : size[0] == (proof_.needs_whole_rows ? limits_.subgroup_size : size[1]);
      return !is_plain && all.size() > most_sizes;
    });
    return all;
  }

  void try_small_launches() {
    const std::vector<Recipe> recipes{{},
                                      {.idle_threads = 3},
                                      {.number = 3, .fill = "random"},
                                      {.idle_threads = 40, .number = 5},
                                      {.divisor = 4, .case_index = 0},
                                      {.divisor = 3, .case_index = 1, .fill = {}}};
    for (const Dim3& size : sizes()) {
      for (const Recipe& recipe : recipes) {
        offer(replayer_.planner().plan(size, recipe));
        if (has_error()) return;
      }
      if (best_) return;
    }
  }

  /// A device may let threads off a barrier, but not a whole subgroup.
  void try_for_an_error() {
    const Plan first = best_->replay.plan;
    Dim3 size = first.group_size;
    for (size[0] = std::max<std::uint64_t>(2 * limits_.subgroup_size, 2 * size[0]);
         !has_error() && size[0] <= limits_.most_size[0] && volume(size) <= limits_.most_threads;
         size[0] *= 2)
      offer(replayer_.planner().regrouped(first, size));
  }

  [[nodiscard]] const Doubt* doubt_about(const Finding& finding, const Doubt* sought) const {
    const auto is_named = [&](const Doubt& doubt) {
      return is_at(*finding.location, doubt.position) ||
             std::ranges::any_of(finding.related,
                                 [&](const Related& other) { return is_at(other.location, doubt.position); });
    };
    if (sought != nullptr && is_named(*sought)) return sought;
    const auto found = std::ranges::find_if(proof_.doubts, is_named);
    return found != proof_.doubts.end() ? &*found : nullptr;
  }

  void conclude(const Doubt* sought) {
    if (!best_) return;
    try_for_an_error();
    const Witness witness = *std::exchange(best_, std::nullopt);
    if (!reported_.emplace(defect_key(witness.finding), witness.finding.severity).second) return;
    const Replay smallest = shrink(replayer_, witness.replay, witness.finding, limits_.least_size);
    Finding finding = replayer_.reproducible(witness.finding, smallest);
    if (const Doubt* const doubt = doubt_about(finding, sought)) explain_split(finding, *doubt, replayer_);
    finding.notes.emplace_back(
        "this is the smallest launch that was found. If the kernel is never launched so, say what holds with "
        "an assertion, a declared group size, --group-size or --arg");
    on_found_(std::move(finding));
  }

  Replayer& replayer_;
  KernelAnalysis& analysis_;
  const LaunchLimits& limits_;
  const Proof& proof_;
  const std::function<void(Finding)>& on_found_;
  std::optional<Witness> best_;
  std::set<std::pair<std::string, Severity>> reported_;
};

}  // namespace

void explain_split(Finding& finding, const Doubt& doubt, const Replayer& replayer) {
  for (const Link& link : doubt.chain)
    if (link.position.line != 0) finding.relate([&] { return replayer.locate(link.position); }, link.what);
}

void search_witnesses(Replayer& replayer, KernelAnalysis& analysis, const LaunchLimits& limits,
                      const Proof& proof, const std::function<void(Finding)>& on_found) {
  WitnessSearch(replayer, analysis, limits, proof, on_found).run();
}

}  // namespace gridsan
