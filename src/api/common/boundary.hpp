// The boundary between a host program and gridsan, which no exception crosses.
#pragma once

#include <functional>
#include <string_view>

#include "api/common/refusal.hpp"
#include "runtime/device.hpp"

namespace gridsan {

/// One API's way to fail. Its code for success is 0.
struct ApiBoundary {
  Device& (*device)();
  void (*explain_code)(Finding& finding, int code);
  int out_of_memory;
  int own_failure;

  /// Runs an entry point's body. A refusal becomes a finding at the caller's line, and an error code.
  /// `name` must be a literal. `caller` is needed only where the stack does not tell it.
  int run(const char* name, const std::function<void()>& body,
          const LazyLocation& caller = {}) const noexcept;

  /// `code` is what the call returns: 0 if it goes ahead.
  void report(const Misuse& misuse, std::string_view call, int code, const LazyLocation& caller) const;
};

/// As `process_device`, for an API whose programs gridsan builds: when they run by themselves, what they find
/// sets their exit status.
Device& device_of_built_program(const ApiRules& api);

/// The entry point that this thread is in.
std::string_view current_call();

}  // namespace gridsan
