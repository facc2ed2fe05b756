// The heap that kernels allocate from. Each block is an object of its own, and outlives the launch.
#pragma once

#include <cstdint>
#include <mutex>
#include <unordered_set>

namespace gridsan {

struct Actor;

class Heap {
 public:
  /// Gives the address, or 0.
  std::uint64_t allocate(const Actor& actor, std::uint64_t bytes);
  void free(const Actor& actor, std::uint64_t address);

 private:
  std::mutex mutex_;
  std::unordered_set<std::uint64_t> blocks_;
  std::uint64_t bytes_ = 0;
};

}  // namespace gridsan
