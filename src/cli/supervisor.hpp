// Runs other programs, and answers for their descendants too.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gridsan {

/// How a process ended: by a signal, or else with a status.
struct Ending {
  int status = 0;
  int signal = 0;
};

/// Thrown when gridsan is asked to stop. By then, no descendant is left.
struct Interrupted {
  int signal;
};

/// Runs a program in place of this process. Throws InputError if it cannot.
[[noreturn]] void become(std::vector<std::string> command);

/// Children stay in gridsan's process group, so that they can use its terminal. To find them all even so, it
/// adopts their orphans. For a process with one thread.
class Supervisor {
 public:
  Supervisor();

  /// Waits for the program, but not for what it leaves running. Its standard error goes to `log`, if that
  /// names a file. Throws InputError or Interrupted.
  Ending run(const std::vector<std::string>& command,
             const std::map<std::string, std::string>& environment = {}, const std::string& log = {});

  /// True if every descendant has ended within that time. Throws Interrupted.
  bool wait_for_descendants(std::chrono::milliseconds patience);

 private:
  [[nodiscard]] pid_t start(const std::vector<std::string>& command,
                            const std::map<std::string, std::string>& environment,
                            const std::string& log) const;
  /// Sleeps until a child ends, or the time is up. Throws Interrupted.
  void pause(std::chrono::milliseconds patience);
  /// False if there is no child left.
  bool reap();
  [[noreturn]] void stop(const siginfo_t& request);

  sigset_t awaited_{};
  sigset_t original_mask_{};
  pid_t program_ = 0;
  std::optional<Ending> ending_;
};

}  // namespace gridsan
