#include "runtime/filters.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "findings/name_patterns.hpp"
#include "findings/suppressions.hpp"
#include "report/process_sink.hpp"
#include "support/exit_status.hpp"

namespace gridsan {
namespace {

class StoppingSink : public FindingSink {
 public:
  explicit StoppingSink(const Settings& settings)
      : next_(make_process_sink(settings.journal)),
        has_journal_(!settings.journal.empty()),
        stop_at_(settings.stop_at) {
    if (stop_at_ || !has_journal_) suppressions_ = Suppressions(settings.suppression_files);
  }

  void report(Finding finding) override {
    const std::scoped_lock lock(mutex_);
    const bool is_suppressed = suppressions_.match(finding);
    const bool stops = !is_suppressed && stop_at_ && finding.severity >= *stop_at_;
    // `gridsan run` counts what is suppressed.
    if (!is_suppressed || has_journal_) next_->report(std::move(finding));
    if (!stops) return;
    std::fflush(stdout);
    std::_Exit(exit_errors_found);
  }

  void count_launch() override { next_->count_launch(); }

 private:
  std::unique_ptr<FindingSink> next_;
  bool has_journal_;
  std::optional<Severity> stop_at_;
  std::mutex mutex_;
  Suppressions suppressions_;
};

}  // namespace

void FilteringSink::report(Finding finding) {
  if (passes(finding)) next_.report(std::move(finding));
}

bool FilteringSink::passes(const Finding& finding) const {
  // A hazard is told before its launch begins.
  const bool is_in_window = is_in_window_ || finding.kind == Kind::driver_hazard;
  return finding.kernel.empty() || info(finding.kind).enabled == Enabled::always ||
         (is_in_window && selects(finding.kernel));
}

void FilteringSink::begin_launch(const std::string& kernel) {
  if (!selects(kernel)) return;
  const std::uint64_t earlier = launches_++;
  is_in_window_ = earlier >= filter_.skip && (filter_.count == 0 || earlier - filter_.skip < filter_.count);
  if (is_in_window_) next_.begin_launch(kernel);
}

bool FilteringSink::selects(const std::string& kernel) const {
  const auto matches = [&](const std::string& pattern) { return matches_kernel(pattern, kernel); };
  return (filter_.kernels.empty() || std::ranges::any_of(filter_.kernels, matches)) &&
         std::ranges::none_of(filter_.excluded_kernels, matches);
}

std::unique_ptr<FindingSink> make_process_sink(const Settings& settings) {
  return std::make_unique<StoppingSink>(settings);
}

}  // namespace gridsan
