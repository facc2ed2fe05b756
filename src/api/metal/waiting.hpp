// How the host waits, for a command buffer, an event or a semaphore.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

namespace gridsan::metal {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

struct Wait {
  std::function<bool()> is_over;  ///< Asked under the lock.
  Deadline deadline;
  /// For the `hang` that is reported if there is no deadline, and no other thread that could end the wait.
  std::string waits_for;
  std::string help;
};

/// False if it has given up.
bool wait_for(const Wait& wait, std::condition_variable& changes, std::unique_lock<std::mutex>& lock);

}  // namespace gridsan::metal
