// The signals that ask gridsan to stop. They are blocked and then waited for, so no handler is needed.
#pragma once

#include <csignal>
#include <functional>
#include <string>
#include <thread>

namespace gridsan {

/// SIGTERM; SIGINT, unless that is left to a debugger; and SIGHUP, unless gridsan was started under nohup.
sigset_t stop_signals();

/// From now on, Ctrl-C does nothing to this process. The programs that it starts get it as usual.
void leave_interrupts_to_debugger();

/// Lets every signal take its usual course in this thread.
void unblock_signals();

/// From now on, a write of this thread to a closed pipe, or past `ulimit -f`, only fails.
void survive_failed_writes();

/// `SIGSEGV`
std::string signal_name(int signal);

/// While it lives, a stop signal calls `last_words` on a thread of its own, and then ends the process. Make
/// it before any other thread, so that all inherit its signal mask.
class StopWatcher {
 public:
  explicit StopWatcher(std::function<void(int signal)> last_words);
  StopWatcher(const StopWatcher&) = delete;
  StopWatcher& operator=(const StopWatcher&) = delete;
  ~StopWatcher();

 private:
  std::thread thread_;
};

}  // namespace gridsan
