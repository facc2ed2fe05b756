#include "check/check_kernel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/group_sizes.hpp"
#include "check/memory_search.hpp"
#include "check/witness_search.hpp"

namespace gridsan {
namespace {

/// Of the budget.
constexpr double time_to_prove = 0.4;
constexpr double time_to_prove_again = 0.75;
constexpr std::size_t most_warnings = 4;

class KernelCheck {
 public:
  KernelCheck(const Target& target, KernelAnalysis& analysis, const Budget& budget,
              const std::function<void(const KernelReport&)>& on_progress)
      : analysis_(analysis),
        facts_(analysis.facts()),
        budget_(budget),
        on_progress_(on_progress),
        replayer_(target, facts_, analysis.for_replays(), budget),
        limits_(replayer_.limits()) {}

  KernelReport run(Effort effort) && {
    const bool searches =
        effort == Effort::everything && facts_.has_local_state && facts_.unsupported.empty();
    if (searches) memory_.gap = "the time ran out";
    proof_ = prove(limits_, time_to_prove);
    if (std::ranges::any_of(proof_.doubts, &Doubt::may_leave_out_caller)) prove_for_template_size();
    on_progress_(report());
    if (searches) {
      memory_ = search_memory(replayer_, limits_, proof_.doubts.empty());
      on_progress_(report());
    }
    if (!proof_.doubts.empty() && memory_.fitting) prove_for_fitting_sizes();
    if (!proof_.doubts.empty() && effort != Effort::proof) {
      search_witnesses(replayer_, analysis_, limits_, proof_, [&](Finding finding) {
        witnesses_.push_back(std::move(finding));
        on_progress_(report());
      });
      has_searched_ = budget_.has_time(time_to_prove_again);
    }
    return report();
  }

 private:
  Proof prove(const LaunchLimits& limits, double part_of_budget) {
    return analysis_.prove(limits, [&] { return budget_.has_time(part_of_budget); });
  }

  /// A template whose masks name just as many lanes as one of its arguments says is written for groups of
  /// that size.
  void prove_for_template_size() {
    if (limits_.least_size == limits_.most_size) return;
    const std::set sizes = template_sizes(facts_.inputs.name, limits_);
    for (const std::uint64_t size : sizes) {
      const Proof beyond = prove(at_most(size + 1, limits_), time_to_prove);
      if (std::ranges::none_of(beyond.doubts, &Doubt::may_leave_out_caller)) continue;
      proof_ = prove(at_most(size, limits_), time_to_prove);
      if (!proof_.doubts.empty()) continue;
      limits_ = at_most(size, limits_);
      proof_need_ = fmt::format("group size at most {}", size);
      return;
    }
    // The search for witnesses starts from the last proof.
    if (!sizes.empty()) proof_ = prove(limits_, time_to_prove_again);
  }

  /// A launch that overruns the kernel's own arrays is not one that it was written for.
  void prove_for_fitting_sizes() {
    limits_ = *memory_.fitting;
    proof_ = prove(limits_, time_to_prove_again);
    if (!proof_.doubts.empty()) return;
    const Dim3& most = limits_.most_size;
    proof_need_ = volume(most) == limits_.most_threads && volume(most) == most[0]
                      ? fmt::format("group size at most {}", limits_.most_threads)
                      : fmt::format("group size at most {}, within {} x {} x {}", limits_.most_threads,
                                    most[0], most[1], most[2]);
  }

  [[nodiscard]] Finding describe_doubt(const Doubt& doubt) const {
    std::string why = "the solver finds two threads that may part, but no launch that was tried shows it";
    if (doubt.solver_gave_up)
      why = "the solver gave up, and no launch that was tried shows threads that part";
    if (!has_searched_) why = out_of_time_words(budget_.seconds());
    Finding finding = describe_undecided(facts_.inputs.name, replayer_.locate(doubt.position), why);
    finding.message = fmt::format("cannot decide whether the whole {} gets here together",
                                  doubt.spans_group ? "group" : "subgroup");
    if (doubt.has_mask) {
      finding.kind = Kind::subgroup_misuse;
      finding.message = "cannot decide whether the lanes that get here are those of the mask";
    }
    explain_split(finding, doubt, replayer_);
    for (Related& step : finding.related)
      if (const std::size_t at = step.message.find("splits"); at != std::string::npos)
        step.message.replace(at, 6, "may split");
    return finding;
  }

  void add_needs_of_proof(KernelReport& report) const {
    const auto add = [&](const std::string& need, std::string_view gist) {
      if (std::ranges::none_of(report.needs, [&](const std::string& each) { return each.ends_with(gist); }))
        report.needs.push_back(need);
    };
    if (!proof_need_.empty()) add(proof_need_, proof_need_);
    const std::string multiple = fmt::format("a multiple of {}", limits_.subgroup_size);
    if (proof_.needs_whole_subgroups && !proof_.needs_whole_rows)
      add("group size " + multiple, multiple);
    else if (proof_.needs_whole_subgroups)
      report.needs.push_back("group width " + multiple);
    else if (proof_.needs_whole_rows && report.barriers == Barriers::proved)
      report.needs.push_back("one row, or a group width that is " + multiple);
  }

  void add_gaps(KernelReport& report) const {
    const auto add = [&](const SourcePosition& position, std::string message, std::string note) {
      report.findings.push_back({.kind = Kind::unsupported,
                                 .message = std::move(message),
                                 .location = replayer_.locate(position),
                                 .notes = {std::move(note)},
                                 .kernel = facts_.inputs.name});
    };
    for (const Site& site : facts_.unsupported)
      add(site.position, "gridsan cannot check " + site.name,
          "what follows it is not seen, so the barriers are not proved, and memory is not searched");
    if (!memory_.gap.empty() && witnesses_.empty())
      add({}, "the search for races, undefined values and overruns was not finished", memory_.gap);
  }

  [[nodiscard]] KernelReport report() const {
    KernelReport report{.barrier_count = facts_.barrier_count,
                        .findings = memory_.findings,
                        .needs = memory_.needs,
                        .launches = replayer_.launches()};
    for (const Parameter& input : facts_.inputs.parameters) report.inputs.insert(input.name);
    report.findings.insert(report.findings.end(), witnesses_.begin(), witnesses_.end());
    if (std::ranges::any_of(report.findings, is_about_barriers)) {
      report.barriers = Barriers::reproduced;
    } else if (proof_.doubts.empty() && facts_.unsupported.empty()) {
      report.barriers = Barriers::proved;
    } else {
      std::set<const void*> causes;
      for (const Doubt& doubt : proof_.doubts)
        if (causes.size() < most_warnings && causes.insert(doubt.cause).second)
          report.findings.push_back(describe_doubt(doubt));
    }
    add_needs_of_proof(report);
    add_gaps(report);
    return report;
  }

  KernelAnalysis& analysis_;
  const KernelFacts& facts_;
  const Budget& budget_;
  const std::function<void(const KernelReport&)>& on_progress_;
  Replayer replayer_;
  LaunchLimits limits_;
  Proof proof_;
  std::string proof_need_;
  MemoryVerdict memory_;
  std::vector<Finding> witnesses_;
  bool has_searched_ = false;
};

}  // namespace

bool is_about_barriers(const Finding& finding) {
  return finding.kind == Kind::barrier_divergence || finding.kind == Kind::subgroup_misuse;
}

std::string out_of_time_words(double budget_seconds) {
  return fmt::format("the {} s that a kernel may take ran out", budget_seconds);
}

Finding describe_undecided(const std::string& kernel, std::optional<Location> place, const std::string& why) {
  return {.kind = Kind::barrier_divergence,
          .severity = Severity::warning,
          .message = "cannot decide whether this kernel's barriers are uniform",
          .location = std::move(place),
          .notes = {"nothing is proved, and no defect was seen: " + why},
          .help = "say what holds of the launch, with an assertion, --group-size or --arg; or raise --budget",
          .kernel = kernel};
}

KernelReport check_kernel(const Target& target, Effort effort, const Budget& budget,
                          const std::function<void(const KernelReport&)>& on_progress) {
  KernelAnalysis analysis(target.module, target.kernel);
  return KernelCheck(target, analysis, budget, on_progress).run(effort);
}

}  // namespace gridsan
