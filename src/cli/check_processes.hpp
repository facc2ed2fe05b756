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

struct CheckedJob {
  KernelReport report;
  bool has_begun = false;  ///< The kernel was compiled and analysed.
  double seconds = 0;      ///< Of the processor's.
};

using TakeResult = std::function<void(const CheckJob&, const CheckedJob&)>;

/// So many at once; 0 for one on each core. The process must have one thread. `take` gets the results in the
/// order of the jobs. Throws the InputError of a job, or Interrupted once `take` has had those that ended.
void run_check_jobs(const std::vector<CheckJob>& jobs, double budget_seconds, unsigned workers,
                    const TakeResult& take);

}  // namespace gridsan
