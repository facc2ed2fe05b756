// What the settings do to findings on their way out of the process that runs the kernels.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "findings/finding.hpp"
#include "runtime/settings.hpp"

namespace gridsan {

/// Counts only the launches that a filter selects, and drops the findings of the others. What ends or refuses
/// a launch passes all the same, and so does what belongs to no kernel.
class FilteringSink : public FindingSink {
 public:
  /// `next` must outlive it.
  FilteringSink(LaunchFilter filter, FindingSink& next) : filter_(std::move(filter)), next_(next) {}

  void report(Finding finding) override;
  void count_launch() override { next_.count_launch(); }
  void begin_launch(const std::string& kernel) override;
  bool breaks_for(const Finding& finding, const std::optional<ThreadId>& in_view) override {
    return passes(finding) && next_.breaks_for(finding, in_view);
  }

 private:
  [[nodiscard]] bool passes(const Finding& finding) const;
  [[nodiscard]] bool selects(const std::string& kernel) const;

  LaunchFilter filter_;
  FindingSink& next_;
  std::atomic<std::uint64_t> launches_ = 0;  ///< Of the selected kernels.
  std::atomic<bool> is_in_window_ = true;    ///< Of the latest of them.
};

/// The sink of a host program's process. Where the settings say so, a finding ends the process. Throws
/// InputError.
std::unique_ptr<FindingSink> make_process_sink(const Settings& settings);

}  // namespace gridsan
