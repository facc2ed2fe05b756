#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace gridsan {

/// The cores that this process may run on.
std::uint32_t available_cores();

/// Threads that help with one job at a time. They are made when first needed, again in the child of a fork,
/// and take none of the program's signals.
class ThreadPool {
 public:
  ThreadPool();
  ~ThreadPool();

  /// Has up to `helpers` threads call `job`, each with another number from 1 on. `job` must not throw.
  void start(std::uint32_t helpers, std::function<void(std::uint32_t)> job);
  /// Waits for the calls that have begun, and lets no more begin.
  void finish();

 private:
  struct Crew;
  std::unique_ptr<Crew> crew_;
};

}  // namespace gridsan
