// The whole check of one kernel: prove its barriers, search its memory, and replay what is not proved.
#pragma once

#include <set>

#include "check/target.hpp"

namespace gridsan {

enum class Barriers : std::uint8_t { proved, reproduced, unknown };

constexpr std::string_view name_of(Barriers barriers) {
  return std::array<std::string_view, 3>{"proved", "reproduced", "unknown"}.at(
      static_cast<std::size_t>(barriers));
}

struct KernelReport {
  Barriers barriers = Barriers::unknown;
  std::uint64_t barrier_count = 0;
  std::vector<Finding> findings;
  std::vector<std::string> needs;  ///< Of its launch.
  std::set<std::string> inputs;    ///< The names that `--arg` takes.
  std::uint64_t launches = 0;
};

enum class Effort : std::uint8_t { proof, barriers, everything };

/// Stops soon after the budget is spent. But a compiler or the solver may not give way, so the caller must be
/// able to end the process: `on_progress` is told what to report in that case.
/// Throws InputError for a pin that does not fit.
KernelReport check_kernel(const Target& target, Effort effort, const Budget& budget,
                          const std::function<void(const KernelReport&)>& on_progress);

bool is_about_barriers(const Finding& finding);

std::string out_of_time_words(double budget_seconds);

/// A warning that the barriers at a place were not decided. `why` ends a sentence.
Finding describe_undecided(const std::string& kernel, std::optional<Location> place, const std::string& why);

}  // namespace gridsan
