// Gathers what a command finds, and ends it with the reports and the exit status.
#pragma once

#include <mutex>
#include <string>

#include "cli/options.hpp"
#include "findings/collector.hpp"
#include "report/report.hpp"

namespace gridsan {

class Recorder : public FindingSink {
 public:
  /// The options must outlive the recorder.
  explicit Recorder(const CheckOptions& options);

  /// What is reported from here on was found at this point of the sweep, and shows again with
  /// `gridsan COMMAND WORD...` and the options that bear on findings.
  void begin(const Bindings& point, const std::string& command, const Words& words);

  /// `gridsan COMMAND WORD...`, with the options that bear on findings.
  [[nodiscard]] std::string command_line(const std::string& command, const Words& words) const;

  /// A finding that has a command to reproduce it keeps that.
  void report(Finding finding) override;
  void add_kernel(KernelVerdict kernel);
  void count_launch() override { collector_.count_launch(); }

  /// Reports that nothing could run at this point of the sweep.
  void report_skipped(const Bindings& point, std::string_view why);

  /// Writes the reports. Gives the exit status, which is `otherwise` if all was checked and without error.
  /// Throws InputError.
  [[nodiscard]] int conclude(int otherwise) const;
  /// The same, where a signal has cut the command short.
  int conclude_interrupted(int signal);

 private:
  const CheckOptions& options_;
  std::string working_folder_;
  Collector collector_;
  std::mutex mutex_;
  Bindings point_;
  std::string reproduce_;
  std::vector<KernelVerdict> kernels_;
};

}  // namespace gridsan
