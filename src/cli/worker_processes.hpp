// Spreads numbered jobs over forks of this process. A fork has all that was compiled before it, its output
// can be held back, and its crash costs one job.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace gridsan {

struct JobResult {
  std::optional<std::string> answer;  ///< Absent if the worker died.
  std::string cause_of_death;         ///< `SIGKILL`
  std::string standard_output;
  std::string standard_error;
  double seconds = 0;  ///< Of the processor's, that the worker used in all. Known if it ended with this job.
};

struct Jobs {
  std::size_t count = 0;
  std::uint32_t workers = 1;
  bool reuses_workers = true;  ///< If not, each job has a fork of its own.
  /// Runs in a worker, with no signal blocked. If standard input is a file, each job reads it from its start;
  /// otherwise it is empty.
  std::function<std::string(std::size_t job)> run;
  /// Runs here, in the order of the jobs. False stops them.
  std::function<bool(std::size_t job, JobResult)> receive;
};

/// When the jobs are stopped, or a stop signal comes, the workers get a signal and some time to answer. What
/// is then at hand is still received, with gaps. No other thread may be busy. Throws InputError or
/// Interrupted.
void run_jobs(const Jobs& jobs);

}  // namespace gridsan
