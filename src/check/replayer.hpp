// Runs made-up launches on the engine. Each is spelled and bound as for `gridsan launch`, so that a command
// which spells one does the same.
#pragma once

#include "check/plan.hpp"
#include "findings/finding_set.hpp"

namespace gridsan {

struct BoundArguments;

struct Replay {
  enum class End : std::uint8_t {
    completed,
    refused,    ///< By the device, or by an assertion or assumption of the kernel's. It shows nothing.
    cut_short,  ///< By a hang, the time limit, or something unsupported.
  };
  Plan plan;
  End end = End::refused;
  std::vector<Finding> findings;

  /// The same defect, at least as grave; or null.
  [[nodiscard]] const Finding* find(const Finding& like) const;
};

/// Which arrays are enlarged until no access runs off their ends.
enum class Fit : std::uint8_t { none, shared, all };

class Replayer {
 public:
  /// All but the module must outlive it.
  Replayer(const Target& target, const KernelFacts& facts, KernelModule module, const Budget& budget);

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] const KernelFacts& facts() const { return facts_; }
  [[nodiscard]] const Planner& planner() const { return planner_; }
  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] std::uint64_t launches() const { return launches_; }
  [[nodiscard]] std::optional<Location> locate(const SourcePosition& position) const;

  /// What the device, the kernel and the user leave open. Throws InputError for a pin that does not fit.
  LaunchLimits limits();

  Replay run(Plan plan, Fit fit);
  /// The places where that launch does get to shared memory.
  std::set<SourcePosition> shared_accesses_of(const Plan& plan);

  /// The finding as that launch shows it, with the command for it.
  [[nodiscard]] Finding reproducible(const Finding& finding, const Replay& replay) const;

 private:
  class Sink : public FindingSink {
   public:
    void report(Finding finding) override { findings.add(std::move(finding)); }
    void count_launch() override {}
    FindingSet findings;  ///< There is one worker.
  };

  /// Throws InputError.
  BoundArguments bind(const Plan& plan);
  Replay run_once(const Plan& plan, Observations* observations = nullptr);
  void read_pinned_values(LaunchLimits& limits);

  const Target& target_;
  const KernelFacts& facts_;
  const Budget& budget_;
  Sink sink_;
  Device device_;
  std::shared_ptr<Program> program_;
  Planner planner_;
  std::uint64_t launches_ = 0;
};

/// Threads that failed to meet, as against a value taken from one that is not there.
bool is_divergence(const Finding& finding);

}  // namespace gridsan
