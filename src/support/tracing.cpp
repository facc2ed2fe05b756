#include "support/tracing.hpp"

#include <pthread.h>

#include <csignal>

#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {

bool is_traced() {
  try {
    const std::string status = read_file("/proc/thread-self/status");
    return status.find("\nTracerPid:") != std::string::npos &&
           status.find("\nTracerPid:\t0\n") == std::string::npos;
  } catch (const InputError&) {
    return false;
  }
}

void survive_traps() {
  sigset_t trap;
  sigemptyset(&trap);
  sigaddset(&trap, SIGTRAP);
  pthread_sigmask(SIG_UNBLOCK, &trap, nullptr);
  // A trap cannot be ignored, only handled.
  struct sigaction present{};
  sigaction(SIGTRAP, nullptr, &present);
  if (present.sa_handler == SIG_DFL || present.sa_handler == SIG_IGN) std::signal(SIGTRAP, [](int) {});
}

[[gnu::noinline]] void trap_to_debugger() { __builtin_debugtrap(); }

}  // namespace gridsan
