// The books of the memory pools that a program has told of, through include/public/gridsan/pool.h.
//
// A mark takes effect for the commands that are submitted after it, whenever they run. So a pool may take a
// block back while work on it is queued. If it then gives those bytes to a queue that nothing orders after
// that work, the two commands race, and are reported as any others are.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "findings/finding.hpp"
#include "runtime/commands.hpp"

namespace gridsan {

class PoolMarks;

/// Thread-safe. A mark that makes no sense is reported, and changes nothing.
class Pools {
 public:
  using Number = std::uint64_t;  ///< Of a pool: never 0, and no other's in the process.

  struct Arena {
    Memory memory;
    std::uint64_t origin = 0;  ///< In `memory`: where the offsets of blocks count from.
    std::uint64_t offset = 0;  ///< From `origin`.
    std::uint64_t size = 0;
    bool keeps_contents = false;
    bool kernels_add_offsets = false;
  };

  /// Where a block starts: a device address, or an offset from its pool's origin.
  struct Start {
    std::uint64_t number = 0;
    bool is_address = false;
  };

  /// The sink must outlive it.
  Pools(CheckSet checks, FindingSink& sink);
  ~Pools();

  std::optional<Number> create(const Arena& arena, const LazyLocation& caller);

  // Each of these gives false, and reports nothing, if it has no such pool.
  bool hand_out(Number pool, Start start, std::uint64_t size, const LazyLocation& caller);
  bool take_back(Number pool, Start start, const LazyLocation& caller);
  bool take_back_all(Number pool, const LazyLocation& caller);
  /// Until it resumes, what this thread submits sees the bytes as if the pool were not there.
  bool pause(Number pool);
  bool resume(Number pool, const LazyLocation& caller);
  bool destroy(Number pool);

  /// Reports the blocks that are still out.
  void report_leaks();

  /// For a command that this thread submits now, which must hold them until it has run, and no longer.
  std::shared_ptr<const PoolMarks> marks();
  /// Call it when a command is about to run. Makes the blocks unwritten that it is the first to know of.
  void catch_up(const PoolMarks& marks);

 private:
  class Books;
  std::unique_ptr<Books> books_;
};

}  // namespace gridsan
