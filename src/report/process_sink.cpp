#include "report/process_sink.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <map>
#include <mutex>

#include "findings/finding_set.hpp"
#include "findings/journal.hpp"
#include "report/text_report.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

class PrintingSink : public FindingSink {
 public:
  void report(Finding finding) override {
    const std::scoped_lock lock(mutex_);
    const auto [printed, is_new] = printed_.try_emplace(defect_key(finding), finding.severity);
    if (!is_new && finding.severity <= printed->second) return;
    printed->second = finding.severity;
    write_all(STDERR_FILENO, render_finding(finding, standard_error_style(), files_));
  }

  void count_launch() override {}

 private:
  std::mutex mutex_;
  std::map<std::string, Severity> printed_;
  SourceFiles files_;
};

}  // namespace

std::unique_ptr<FindingSink> make_process_sink(const std::string& journal) {
  try {
    if (!journal.empty()) return std::make_unique<Journal>(journal);
  } catch (const InputError& error) {
    write_all(STDERR_FILENO,
              fmt::format("gridsan: {}; this process prints its findings, and they set no exit status\n",
                          error.what()));
  }
  return std::make_unique<PrintingSink>();
}

}  // namespace gridsan
