#include "report/process_sink.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "findings/journal.hpp"
#include "findings/sightings.hpp"
#include "report/text_report.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

/// What the findings that this process has printed make of its exit status.
struct Verdict {
  std::atomic<pid_t> process = 0;  ///< The one that has asked for it; its forks have not.
  std::atomic<bool> has_error = false;
  std::atomic<bool> has_gap = false;
};

Verdict& verdict() {
  static Verdict instance;
  return instance;
}

/// Runs after the program's destructors and this library's other ones, which may find more.
[[gnu::destructor(101)]] void end_with_verdict() {
  if (verdict().process != getpid() || !(verdict().has_error || verdict().has_gap)) return;
  std::fflush(nullptr);
  std::_Exit(verdict().has_error ? exit_errors_found : exit_not_all_checked);
}

class PrintingSink : public FindingSink {
 public:
  void report(Finding finding) override {
    if (finding.severity == Severity::error) verdict().has_error = true;
    if (finding.kind == Kind::unsupported) verdict().has_gap = true;
    const std::scoped_lock lock(mutex_);
    if (printed_.add(finding))
      write_all(STDERR_FILENO, render_finding(finding, standard_error_style(), files_));
  }

  void count_launch() override {}

 private:
  std::mutex mutex_;
  Sightings printed_;
  SourceFiles files_;
};

}  // namespace

void let_findings_set_exit_status() { verdict().process = getpid(); }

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
