#include "cli/recorder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <tuple>
#include <utility>

#include "cli/commands.hpp"
#include "cli/signals.hpp"
#include "findings/checks.hpp"
#include "page/page.hpp"
#include "report/file_names.hpp"
#include "report/json_report.hpp"
#include "report/junit_report.hpp"
#include "report/sarif_report.hpp"
#include "report/summarize.hpp"
#include "report/text_report.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "toolchain/source_kinds.hpp"

namespace gridsan {
namespace {

constexpr std::string_view no_launch = "no kernel was launched, and --require-launch asks for one";

Words options_that_bear_on_findings(const CheckOptions& options) {
  const Settings& settings = options.settings;
  const Settings usual;
  Words words;
  if (settings.device != usual.device) words.insert(words.end(), {"--device", settings.device});
  if (options.all_devices) append(words, {"--device", "all"});
  if (settings.checks != usual.checks) words.push_back("--checks=" + format_checks(settings.checks));
  if (settings.timeout_seconds != usual.timeout_seconds)
    words.insert(words.end(), {"--timeout", fmt::format("{}", settings.timeout_seconds)});
  if (options.cuda_headers) append(words, {"--cuda-headers", std::string(name_of(*options.cuda_headers))});
  if (options.warnings_are_errors) words.emplace_back("--werror");
  words.insert(words.end(), options.oclgrind_words.begin(), options.oclgrind_words.end());
  return words;
}

/// Someone who takes `--json` for a flag writes `gridsan check --json a.cl b.cl`, and would lose `a.cl`.
void refuse_source_as_report(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  constexpr std::array others{".h", ".hpp", ".cuh", ".py", ".sim"};
  const bool is_source =
      kind_of_source(extension) < SourceKind::linker_input || std::ranges::count(others, extension) != 0;
  if (std::error_code ignored; is_source && std::filesystem::exists(path, ignored))
    throw InputError(
        fmt::format("a report would replace `{}`, which is named like a source\n"
                    "an option such as --json takes the report's file: --json report.json",
                    path));
}

ReportOptions with_names_expanded(ReportOptions wanted) {
  for (std::optional<std::string>* path :
       {&wanted.json_path, &wanted.sarif_path, &wanted.junit_path, &wanted.html_path, &wanted.log_path,
        &wanted.new_suppressions_path})
    if (*path) refuse_source_as_report(path->emplace(expand_file_name(**path)));
  return wanted;
}

void note_point(const Bindings& point, Finding& finding) {
  finding.point = point;
  for (const auto& [name, value] : point) finding.sweep[name] = {value};
}

Finding describe_refusal(const Bindings& point, std::string_view refusal) {
  const std::string why(split(refusal, '\n').front());
  if (point.empty()) return {.kind = Kind::unsupported, .message = "the launch cannot be set up: " + why};
  return {.kind = Kind::unsupported,
          .message = "some values of the sweep give no launch, and were not checked",
          .notes = {fmt::format("for {}: {}", describe(point), why)}};
}

/// A finding lists each name's values apart, so with several names this can say yes too often.
bool may_be_hit_at(const Finding& finding, const SweepPoint& point) {
  return std::ranges::all_of(point, [&](const auto& binding) {
    const auto values = finding.sweep.find(binding.first);
    return values != finding.sweep.end() && std::ranges::binary_search(values->second, binding.second);
  });
}

}  // namespace

std::string command_line(const CheckOptions& options, const std::string& command, const Words& words) {
  Words line{"gridsan", command};
  append(line, words);
  const Words more = options_that_bear_on_findings(options);
  line.insert(std::ranges::find(line, "--"), more.begin(), more.end());
  return shell_command(line);
}

Recorder::Recorder(const CheckOptions& options)
    : options_(options),
      wanted_(with_names_expanded(options.report)),
      suppressions_(options.settings.suppression_files) {}

std::string Recorder::command_line(const std::string& command, const Words& words) const {
  return gridsan::command_line(options_, command, words);
}

void Recorder::begin(const Bindings& point, const std::string& command, const Words& words) {
  const std::scoped_lock lock(mutex_);
  point_ = point;
  reproduce_ = command_line(command, words);
}

void Recorder::report(Finding finding) {
  const std::scoped_lock lock(mutex_);
  note_point(point_, finding);
  if (finding.reproduce.empty()) finding.reproduce = reproduce_;
  add(std::move(finding));
}

void Recorder::count_launch() {
  const std::scoped_lock lock(mutex_);
  ++report_.results.launches;
}

void Recorder::begin_sweep(const std::string& command, const Words& words) {
  if (options_.sweep.axes().empty()) return;
  const std::scoped_lock lock(mutex_);
  report_.sweep = {.axes = options_.sweep.axes(),
                   .shard = options_.shard,
                   .outcomes = std::vector<Outcome>(options_.sweep.size()),
                   .command = command_line(command, words)};
}

Graded Recorder::record(std::size_t index, const Trial& trial, const std::string& device) {
  const Bindings point = options_.sweep.point(index);
  std::vector<Finding> findings = trial.results.findings;
  if (!trial.refusal.empty()) findings.push_back(describe_refusal(point, trial.refusal));
  Graded graded{.outcome = trial.stop_signal == 0 ? Outcome::passed : Outcome::unchecked};

  const std::scoped_lock lock(mutex_);
  for (Finding& finding : findings) {
    note_point(point, finding);
    finding.reproduce = trial.command;
    if (!device.empty()) finding.devices = {device};
    if (!add(finding)) continue;
    graded.outcome = std::max(graded.outcome, grade(finding));
    graded.findings.push_back(std::move(finding));
  }
  report_.results.launches += trial.results.launches;
  report_.program_status = std::max(report_.program_status, trial.program_status);
  if (trial.program_status != 0) graded.outcome = Outcome::failed;
  has_error_ = has_error_ || graded.outcome == Outcome::failed;
  if (!report_.sweep) return graded;

  SweepReport& sweep = *report_.sweep;
  sweep.outcomes[index] = std::max(sweep.outcomes[index], graded.outcome);
  if (graded.outcome == Outcome::failed && (sweep.smallest.empty() || point < sweep.smallest)) {
    sweep.smallest = point;
    sweep.reproduce = trial.command;
  }
  return graded;
}

bool Recorder::should_stop() const {
  const std::scoped_lock lock(mutex_);
  return options_.stops_at_first_error && has_error_;
}

void Recorder::add_kernel(KernelVerdict kernel) {
  const std::scoped_lock lock(mutex_);
  report_.kernels.push_back(std::move(kernel));
}

void Recorder::set_devices(std::vector<DeviceRow> rows) {
  const std::scoped_lock lock(mutex_);
  report_.devices = std::move(rows);
}

void Recorder::add_to_report(const std::string& members) {
  const std::scoped_lock lock(mutex_);
  more_members_ += (more_members_.empty() ? "" : ",\n  ") + members;
}

void Recorder::adopt(Report earlier) {
  const std::scoped_lock lock(mutex_);
  report_ = std::move(earlier);
  for (Finding& finding : report_.suppressed) {
    suppressions_.match(finding);
    suppressed_.add(std::move(finding));
  }
  // It is the whole that must launch something, and not each part.
  if (report_.results.launches != 0 || wanted_.requires_launch)
    std::erase_if(report_.results.findings,
                  [](const Finding& finding) { return finding.message == no_launch; });
  bool any_suppressed = false;
  for (Finding& finding : report_.results.findings)
    any_suppressed = !add(std::move(finding)) || any_suppressed;
  if (!report_.sweep) return;
  if (options_.warnings_are_errors)
    std::ranges::replace(report_.sweep->outcomes, Outcome::warned, Outcome::failed);
  // Which points the program itself has failed at is not on record.
  if (any_suppressed && report_.program_status == 0) regrade_sweep();
}

void Recorder::regrade_sweep() {
  SweepReport& sweep = *report_.sweep;
  const std::vector<Finding> findings = findings_.sorted();
  for (std::size_t index = 0; index < sweep.outcomes.size(); ++index) {
    const SweepPoint point = point_at(sweep.axes, index);
    Outcome gravest = Outcome::passed;
    for (const Finding& finding : findings)
      if (may_be_hit_at(finding, point)) gravest = std::max(gravest, grade(finding));
    sweep.outcomes[index] = std::min(sweep.outcomes[index], gravest);
  }
}

bool Recorder::add(Finding finding) {
  if (finding.location) finding.location->file = shortened_path(finding.location->file);
  for (Related& other : finding.related) other.location.file = shortened_path(other.location.file);
  const bool is_suppressed = suppressions_.match(finding);
  has_error_ = has_error_ || (!is_suppressed && grade(finding) == Outcome::failed);
  (is_suppressed ? suppressed_ : findings_).add(std::move(finding));
  return !is_suppressed;
}

Outcome Recorder::grade(const Finding& finding) const {
  return options_.warnings_are_errors && finding.severity == Severity::warning ? Outcome::failed
                                                                               : outcome_of(finding);
}

Report Recorder::finish() const {
  const std::scoped_lock lock(mutex_);
  Report report = report_;
  report.results.findings = findings_.sorted();
  report.suppressed = suppressed_.sorted();
  append(report.unused_suppressions, suppressions_.unused());
  for (Finding& finding : report.results.findings)
    if (grade(finding) == Outcome::failed) finding.severity = Severity::error;

  const bool has_points = options_.shard.share_of(options_.sweep.size()) != 0;
  if (wanted_.requires_launch && report.results.launches == 0 && has_points) {
    report.results.findings.push_back({.kind = Kind::unsupported,
                                       .message = std::string(no_launch),
                                       .help = "see that the program takes the path that uses a device, and "
                                               "that no filter leaves out every launch"});
  }
  summarize(report);
  return report;
}

void Recorder::write(const Report& report) const {
  survive_failed_writes();
  if (report.results.launches == 0 && options_.settings.filter != LaunchFilter{})
    write_all(STDERR_FILENO, "gridsan: the filters on kernels and launches have selected none\n");
  write_all(STDERR_FILENO, render_text(report, standard_error_style(), wanted_.print_limit));
  // One that cannot be written must not cost the others.
  std::string failures;
  const auto save = [&](const std::optional<std::string>& path, const auto& render) {
    try {
      if (path) write_file(*path, render());
    } catch (const InputError& error) {
      failures += fmt::format("{}{}", failures.empty() ? "" : "\n", error.what());
    }
  };
  save(wanted_.log_path, [&] { return render_text(report, Style{}, wanted_.print_limit); });
  save(wanted_.json_path, [&] { return render_json(report, more_members_); });
  save(wanted_.html_path, [&] { return render_page(report, more_members_); });
  save(wanted_.sarif_path, [&] { return render_sarif(report); });
  save(wanted_.junit_path, [&] { return render_junit(report); });
  save(wanted_.new_suppressions_path, [&] {
    // With those that are suppressed now, the new file can take the place of the old.
    std::vector<Finding> all = report.results.findings;
    all.insert(all.end(), report.suppressed.begin(), report.suppressed.end());
    return write_suppressions(all);
  });
  if (!failures.empty()) throw InputError(failures);
}

std::unique_ptr<StopWatcher> Recorder::watch_for_stop() {
  return std::make_unique<StopWatcher>([this](int signal) {
    try {
      conclude_interrupted(signal);
    } catch (const InputError& error) {
      print_failure(error.what());
    }
  });
}

std::unique_ptr<StopWatcher> Recorder::watch_build_of(const std::string& file) {
  const SourceKind kind = kind_of_source(file);
  return kind == SourceKind::opencl_c || kind == SourceKind::metal ? watch_for_stop() : nullptr;
}

int Recorder::conclude_interrupted(int signal) {
  {
    const std::scoped_lock lock(mutex_);
    findings_.add(
        {.kind = Kind::unsupported,
         .message = fmt::format("{} cut the run short, so the rest was not checked", signal_name(signal))});
  }
  std::ignore = conclude(exit_clean);
  return exit_by_signal(signal);
}

int Recorder::conclude(int otherwise) const {
  const Report report = finish();
  write(report);
  const int error_status = wanted_.error_status.value_or(exit_errors_found);
  if (report.results.count(Severity::error) != 0 && error_status != exit_clean) return error_status;
  return report.results.is_all_checked() ? otherwise : exit_not_all_checked;
}

}  // namespace gridsan
