// Host code is not instrumented, so its bad accesses are seen as the faults that they cause.
#pragma once

#include <ucontext.h>

#include <csignal>

#include "findings/finding.hpp"

namespace gridsan {

struct HostFault {
  int signal;
  const siginfo_t& details;
  const mcontext_t& machine;

  /// Whether the address is mapped, and its protection is what forbade the access.
  [[nodiscard]] bool is_protection() const { return signal == SIGSEGV && details.si_code == SEGV_ACCERR; }
  [[nodiscard]] Location locate() const;
};

/// Gives true if the access can now be tried again. It need not be async-signal-safe: it runs for a fault of
/// the thread's own.
using FaultHandler = bool (*)(const HostFault& fault);

/// From here on, `handler` sees each fault. One that no handler takes goes to the program's own.
void watch_host_faults(FaultHandler handler);

/// False once the program has put a handler of its own in the place of the one that calls these.
bool sees_host_faults();

}  // namespace gridsan
