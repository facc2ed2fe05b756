// Checks each kernel in a process of its own. Neither LLVM nor Z3 can always be interrupted, but a process
// can be ended; and a crash then costs one kernel's verdict.
#pragma once

#include "check/check_kernel.hpp"

namespace gridsan {

struct CheckJob {
  std::string name;
  Location place;
  std::function<KernelReport(const Budget&, const std::function<void(const KernelReport&)>& on_progress)>
      check;
};

struct JobResult {
  KernelReport report;
  bool has_begun = false;  ///< The kernel was compiled and analysed.
  double seconds = 0;      ///< Of the processor's.
};

/// So many at once; 0 for one on each core. The process must have one thread. Throws the InputError of a job,
/// or Interrupted.
std::vector<JobResult> run_jobs(const std::vector<CheckJob>& jobs, double budget_seconds, unsigned workers);

}  // namespace gridsan
