// Takes a command through the points of its sweep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "cli/options.hpp"
#include "cli/progress_bar.hpp"
#include "cli/recorder.hpp"
#include "cli/trial.hpp"
#include "cli/worker_processes.hpp"

namespace gridsan {

/// How the cores are dealt out: to processes that each take one point at a time, and then to its groups.
struct CoreShare {
  std::uint32_t processes = 1;
  std::uint32_t threads_each = 1;
};

CoreShare share_cores(const Settings& settings, std::size_t most_processes);

/// The number of points that are this shard's.
std::size_t points_to_run(const CheckOptions& options);

/// The trial of a job whose worker has died.
Trial lost_trial(const JobResult& result);

/// Writes what trials leave for standard output and for files. A failure must not cost the user the findings,
/// so the first is told, and kept for the exit status.
class OutputWriter {
 public:
  void print(std::string_view text);
  void write(const Trial& trial);
  [[nodiscard]] int status() const;

 private:
  void fail(std::string_view message);

  bool has_failed_ = false;
};

class SweepRunner {
 public:
  using Attempt = std::function<Trial(const Bindings& point)>;

  SweepRunner(const CheckOptions& options, Recorder& recorder, Attempt attempt);

  /// Runs points in this process until one has launched a kernel, so that workers will find it compiled.
  /// For a debugger, which follows one process, it runs them all.
  void warm_up();
  /// Runs the other points, in workers if there is a sweep. Gives the exit status, findings aside. Throws
  /// InputError if nothing could run at any point, and Interrupted.
  int finish(std::uint32_t processes);

 private:
  [[nodiscard]] bool has_more() const;
  [[nodiscard]] Bindings point(std::size_t nth) const;
  void run_next_here();
  void receive(std::size_t nth, JobResult result);
  void accept(std::size_t nth, const Trial& trial);

  const CheckOptions& options_;
  Recorder& recorder_;
  Attempt attempt_;
  OutputWriter output_;
  ProgressBar progress_;
  std::size_t done_ = 0;
  std::size_t failed_ = 0;
  std::size_t refused_ = 0;
  std::string first_refusal_;
  bool has_launched_ = false;
  int program_status_ = 0;
  int stop_signal_ = 0;
};

}  // namespace gridsan
