// From a source file, in any language, to a job for each of its kernels.
#pragma once

#include "cli/check_processes.hpp"
#include "cli/check_target.hpp"
#include "support/input_error.hpp"

namespace gridsan {

/// The file has no kernel, or not the one that is asked for.
class NoSuchKernel : public InputError {
 public:
  using InputError::InputError;
};

/// False for host code that is not SYCL, and for what is no source at all.
bool may_hold_kernels(const LaunchOptions& file);

/// Builds the file. The options and the context must outlive the jobs. Throws InputError or Interrupted.
std::vector<CheckJob> jobs_for(const LaunchOptions& file, const CheckContext& context);

// For each language's part of that.

inline Location place_of(const SourcePosition& position) {
  return {.file = position.file, .line = position.line, .column = position.column};
}

/// The indices of the kernels that the options ask for. Throws NoSuchKernel.
std::vector<std::size_t> wanted_kernels(const std::vector<KernelSignature>& kernels,
                                        const LaunchOptions& file);
std::vector<CheckJob> metal_jobs(const LaunchOptions& file, const CheckContext& context);

}  // namespace gridsan
