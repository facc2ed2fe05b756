// Keeps two workers from updating the stamps of one chunk of global memory at once, which would lose races.
//
// A worker takes a new lease for each batch of groups. A chunk belongs to the lease that first touches it,
// and the inline checks compare the two with no lock. A chunk whose lease has ended is free for the taking.
// One that a second running worker wants becomes contended until only one worker is left: once its owner has
// answered that it is between two accesses, every access to it comes to the engine, and takes a lock.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace gridsan {

class Launch;
struct Object;
struct Worker;

inline constexpr std::uint32_t max_workers = 1024;

/// Leases only grow, from launch to launch too, and are never 0.
constexpr std::uint64_t make_lease(std::uint64_t serial, std::uint32_t worker) {
  return (serial * max_workers + worker) * 4;
}

/// Takes a chunk if that needs no waiting. Returns whether the worker has it. Throws std::bad_alloc.
bool try_lease(Launch& launch, Worker& worker, const Object& object, std::uint64_t chunk);

/// Lets go of all the worker's chunks, and packs those that it seems done with. Returns whether those
/// were a good share. Throws std::bad_alloc.
bool end_lease(Worker& worker);

struct alignas(64) ChunkLock {
  std::atomic<bool> held = false;
};
using ChunkLocks = std::array<ChunkLock, 64>;

/// While it lives, no other worker can access these bytes. They span two chunks at most.
class ChunkGuard {
 public:
  ChunkGuard(Launch& launch, Worker& worker, const Object& object, std::uint64_t offset, std::uint64_t bytes);
  ChunkGuard(const ChunkGuard&) = delete;
  ChunkGuard& operator=(const ChunkGuard&) = delete;
  ~ChunkGuard() {
    for (ChunkLock* lock : locks_)
      if (lock != nullptr) lock->held.store(false, std::memory_order_release);
  }

 private:
  void lock(ChunkLock* first, ChunkLock* second);

  std::array<ChunkLock*, 2> locks_{};
};

}  // namespace gridsan
