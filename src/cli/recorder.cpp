#include "cli/recorder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <tuple>
#include <utility>

#include "cli/signals.hpp"
#include "findings/checks.hpp"
#include "report/json_report.hpp"
#include "report/text_report.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

Words options_that_bear_on_findings(const CheckOptions& options) {
  const Settings& settings = options.settings;
  const Settings usual;
  Words words;
  if (settings.device != usual.device) words.insert(words.end(), {"--device", settings.device});
  if (settings.checks != usual.checks) words.push_back("--checks=" + format_checks(settings.checks));
  if (settings.timeout_seconds != usual.timeout_seconds)
    words.insert(words.end(), {"--timeout", fmt::format("{}", settings.timeout_seconds)});
  if (options.cuda_headers) append(words, {"--cuda-headers", std::string(name_of(*options.cuda_headers))});
  if (options.warnings_are_errors) words.emplace_back("--werror");
  words.insert(words.end(), options.oclgrind_words.begin(), options.oclgrind_words.end());
  return words;
}

/// Debug information names host files in full.
void shorten(Location& place, const std::string& folder) {
  if (place.file.starts_with(folder)) place.file.erase(0, folder.size());
}

void note_point(const Bindings& point, Finding& finding) {
  for (const auto& [name, value] : point) finding.sweep[name] = {value};
}

}  // namespace

Recorder::Recorder(const CheckOptions& options)
    : options_(options), working_folder_(std::filesystem::current_path().string() + "/") {}

std::string Recorder::command_line(const std::string& command, const Words& words) const {
  Words line{"gridsan", command};
  line.insert(line.end(), words.begin(), words.end());
  const Words options = options_that_bear_on_findings(options_);
  line.insert(std::ranges::find(line, "--"), options.begin(), options.end());
  return shell_command(line);
}

void Recorder::begin(const Bindings& point, const std::string& command, const Words& words) {
  const std::scoped_lock lock(mutex_);
  point_ = point;
  reproduce_ = command_line(command, words);
}

void Recorder::add_kernel(KernelVerdict kernel) {
  const std::scoped_lock lock(mutex_);
  kernels_.push_back(std::move(kernel));
}

void Recorder::report(Finding finding) {
  if (finding.location) shorten(*finding.location, working_folder_);
  for (Related& other : finding.related) shorten(other.location, working_folder_);

  const std::scoped_lock lock(mutex_);
  note_point(point_, finding);
  if (finding.reproduce.empty()) finding.reproduce = reproduce_;
  collector_.report(std::move(finding));
}

void Recorder::report_skipped(const Bindings& point, std::string_view why) {
  Finding finding{.kind = Kind::unsupported,
                  .message = "some values of the sweep give no launch, and were not checked",
                  .notes = {fmt::format("for {}: {}", describe(point), why)}};
  note_point(point, finding);
  collector_.report(std::move(finding));
}

int Recorder::conclude_interrupted(int signal) {
  collector_.report(
      {.kind = Kind::unsupported,
       .message = fmt::format("{} cut the run short, so the rest was not checked", signal_name(signal))});
  std::ignore = conclude(exit_clean);
  return exit_by_signal(signal);
}

int Recorder::conclude(int otherwise) const {
  Results results = collector_.results();
  for (Finding& finding : results.findings)
    if (options_.warnings_are_errors && finding.severity == Severity::warning)
      finding.severity = Severity::error;

  write_all(STDERR_FILENO, render_text(results, standard_error_style()));
  if (options_.report.log_path) write_file(*options_.report.log_path, render_text(results, Style{}));
  if (options_.report.json_path) write_file(*options_.report.json_path, render_json(results));
  if (results.count(Severity::error) != 0) return exit_errors_found;
  return results.is_all_checked() ? otherwise : exit_not_all_checked;
}

}  // namespace gridsan
