#include "api/metal/waiting.hpp"

#include <atomic>

#include "api/metal/call.hpp"
#include "runtime/host_threads.hpp"

namespace gridsan::metal {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::milliseconds patience{50};
/// A thread that has been woken still counts as stalled until it runs, which can take a while under load.
constexpr unsigned rounds_for_several_threads = 40;

std::atomic<std::size_t> stalled_threads = 0;
std::atomic<std::uint64_t> ended_waits = 0;

/// Gives false once every thread has been in such a wait for long enough.
bool stall(const Wait& wait, std::condition_variable& changes, std::unique_lock<std::mutex>& lock) {
  unsigned rounds = 0;
  for (std::uint64_t ended = ended_waits; !changes.wait_for(lock, patience, wait.is_over);) {
    const std::size_t stalled = stalled_threads;
    const bool is_quiet = std::exchange(ended, ended_waits) == ended_waits && count_host_threads() == stalled;
    rounds = is_quiet ? rounds + 1 : 0;
    if (rounds >= (stalled == 1 ? 1 : rounds_for_several_threads)) return false;
  }
  return true;
}

}  // namespace

bool wait_for(const Wait& wait, std::condition_variable& changes, std::unique_lock<std::mutex>& lock) {
  if (wait.deadline) return changes.wait_until(lock, *wait.deadline, wait.is_over);
  ++stalled_threads;
  const bool is_over = stall(wait, changes, lock);
  --stalled_threads;
  ++ended_waits;
  if (!is_over && !has_gaps()) {
    report({.kind = Kind::hang,
            .message =
                fmt::format("the host waits for {}, and no other thread can end the wait", wait.waits_for),
            .help = wait.help});
  }
  return is_over;
}

}  // namespace gridsan::metal
