#include "runtime/breaking_sink.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <utility>

#include "findings/sightings.hpp"
#include "findings/suppressions.hpp"
#include "jit/shown_finding.hpp"
#include "report/text_report.hpp"
#include "support/files.hpp"
#include "support/tracing.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan {
namespace {

class BreakingSink : public FindingSink {
 public:
  BreakingSink(const Settings& settings, FindingSink& next)
      : next_(next), suppressions_(settings.suppression_files) {}

  void report(Finding finding) override {
    {
      const std::scoped_lock lock(mutex_);
      if (is_worth_a_stop(finding)) {
        show(finding, std::nullopt, host_caller()());
        trap_to_debugger();
      }
    }
    next_.report(std::move(finding));
  }

  bool breaks_for(const Finding& finding, const std::optional<ThreadId>& in_view) override {
    const std::scoped_lock lock(mutex_);
    if (!is_worth_a_stop(finding)) return false;
    show(finding, in_view, in_view ? finding.location : host_caller()());
    return true;
  }

  void count_launch() override { next_.count_launch(); }
  void begin_launch(const std::string& kernel) override { next_.begin_launch(kernel); }

 private:
  bool is_worth_a_stop(const Finding& finding) {
    if (suppressions_.match(finding) || !sightings_.add(finding)) return false;
    if (is_traced()) return true;
    if (!std::exchange(has_complained_, true)) {
      write_all(STDERR_FILENO, fmt::format("gridsan: --break does not stop process {}, which has no debugger "
                                           "attached; --gdb starts one\n",
                                           getpid()));
    }
    return false;
  }

  void show(const Finding& finding, const std::optional<ThreadId>& thread,
            const std::optional<Location>& place) {
    shown_ = finding;
    shown_.thread = thread;
    shown_.location = place.value_or(Location{});
    publish();
    std::fflush(stdout);
    write_all(STDERR_FILENO,
              fmt::format("{}gridsan: stopping in {}\n",
                          render_finding(finding, standard_error_style(), files_), whereabouts()));
    survive_traps();
  }

  void publish() const {
    ShownFinding& variable = shown_finding();
    // The names of kinds and severities are literals, so they end with a null.
    variable = {.kind = std::data(info(shown_.kind).name),
                .severity = std::data(name_of(shown_.severity)),
                .message = shown_.message.c_str(),
                .kernel = shown_.kernel.c_str(),
                .file = shown_.location->file.c_str(),
                .line = shown_.location->line};
    if (!shown_.thread) return;
    std::ranges::copy(shown_.thread->group, variable.group.begin());
    std::ranges::copy(shown_.thread->local, variable.thread.begin());
  }

  [[nodiscard]] std::string whereabouts() const {
    if (shown_.thread) return thread_words(shown_);
    const Location& call = *shown_.location;
    return call.line == 0
               ? "the host's code"
               : fmt::format("the host's call at {}:{}", printable(shortened_path(call.file)), call.line);
  }

  FindingSink& next_;
  std::mutex mutex_;
  Suppressions suppressions_;
  Sightings sightings_;
  SourceFiles files_;
  Finding shown_;  ///< With the thread and the place that are in view. `gridsan_finding` points into it.
  bool has_complained_ = false;
};

}  // namespace

std::unique_ptr<FindingSink> make_breaking_sink(const Settings& settings, FindingSink& next) {
  return std::make_unique<BreakingSink>(settings, next);
}

}  // namespace gridsan
