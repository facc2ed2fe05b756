// Gathers what a command finds, and ends it with the reports and the exit status.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "cli/signals.hpp"
#include "cli/trial.hpp"
#include "findings/suppressions.hpp"
#include "report/report.hpp"

namespace gridsan {

/// `gridsan COMMAND WORD...`, with the options that bear on findings.
std::string command_line(const CheckOptions& options, const std::string& command, const Words& words);

/// A trial, after suppressions and `--werror`.
struct Graded {
  Outcome outcome = Outcome::passed;
  std::vector<Finding> findings;
};

/// Thread-safe.
class Recorder : public FindingSink {
 public:
  /// The options must outlive the recorder. Throws InputError.
  explicit Recorder(const CheckOptions& options);

  /// What is reported from here on was found at this point of the sweep, and shows again with
  /// `command_line(command, words)`.
  void begin(const Bindings& point, const std::string& command, const Words& words);
  [[nodiscard]] std::string command_line(const std::string& command, const Words& words) const;

  /// A finding that has a command to reproduce it keeps that.
  void report(Finding finding) override;
  void count_launch() override;

  /// If the options have a sweep, the report will tell how each point went. `words` have the swept names.
  void begin_sweep(const std::string& command, const Words& words);
  /// Takes all that came of one point. `device` is given where several are tried.
  Graded record(std::size_t index, const Trial& trial, const std::string& device = {});
  /// True once there is an error, if the options say to stop at the first.
  [[nodiscard]] bool should_stop() const;

  void add_kernel(KernelVerdict kernel);
  void set_devices(std::vector<DeviceRow> rows);
  /// Adds members such as `"launch": {…}` to the top level of the JSON report.
  void add_to_report(const std::string& members);
  /// Starts from what other commands have found.
  void adopt(Report earlier);

  /// Writes the reports. Gives the exit status, which is `otherwise` if all was checked and without error.
  /// Throws InputError.
  [[nodiscard]] int conclude(int otherwise) const;
  /// The same, where a signal has cut the command short.
  int conclude_interrupted(int signal);
  /// While the watcher lives, a stop signal does that and ends the process.
  [[nodiscard]] std::unique_ptr<StopWatcher> watch_for_stop();
  /// The same, but null if the file is built by child processes, whose Supervisor takes the signals.
  [[nodiscard]] std::unique_ptr<StopWatcher> watch_build_of(const std::string& file);

 private:
  /// False if it is suppressed.
  bool add(Finding finding);
  [[nodiscard]] Outcome grade(const Finding& finding) const;
  void regrade_sweep();
  [[nodiscard]] Report finish() const;
  void write(const Report& report) const;

  const CheckOptions& options_;
  ReportOptions wanted_;  ///< With the names of its files expanded.
  mutable std::mutex mutex_;
  Suppressions suppressions_;
  FindingSet findings_;
  FindingSet suppressed_;
  Report report_;  ///< Its findings, and what follows from them, are left to `finish`.
  std::string more_members_;
  bool has_error_ = false;
  Bindings point_;
  std::string reproduce_;
};

}  // namespace gridsan
