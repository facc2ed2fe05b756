#include "cli/signals.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <cstdlib>
#include <cstring>
#include <utility>

#include "support/exit_status.hpp"

namespace gridsan {
namespace {

/// Dismisses the watcher's thread.
constexpr int dismissal = SIGUSR1;

/// Unlike SIG_IGN, a handler is not passed on to other programs.
void do_nothing(int /*signal*/) {}

bool has_handler(int signal, sighandler_t handler) {
  struct sigaction present{};
  return sigaction(signal, nullptr, &present) == 0 && present.sa_handler == handler;
}

}  // namespace

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  if (!has_handler(SIGINT, do_nothing)) sigaddset(&signals, SIGINT);
  if (!has_handler(SIGHUP, SIG_IGN)) sigaddset(&signals, SIGHUP);
  return signals;
}

void leave_interrupts_to_debugger() { std::signal(SIGINT, do_nothing); }

void unblock_signals() {
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

void survive_failed_writes() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

std::string signal_name(int signal) {
  const char* const name = sigabbrev_np(signal);
  return name == nullptr ? fmt::format("signal {}", signal) : fmt::format("SIG{}", name);
}

StopWatcher::StopWatcher(std::function<void(int signal)> last_words) {
  sigset_t signals = stop_signals();
  sigaddset(&signals, dismissal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  thread_ = std::thread([signals, last_words = std::move(last_words)] {
    int signal = dismissal;
    if (sigwait(&signals, &signal) != 0 || signal == dismissal) return;
    last_words(signal);
    std::_Exit(exit_by_signal(signal));
  });
}

StopWatcher::~StopWatcher() {
  pthread_kill(thread_.native_handle(), dismissal);
  thread_.join();
}

}  // namespace gridsan
