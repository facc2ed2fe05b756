#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "engine/pages.hpp"
#include "engine/stamp_arrays.hpp"

namespace gridsan {

/// Hands out slots, each with room for one chunk in every array. A slot is named by its index in `arrays()`.
/// Memory comes in slabs as it is needed, and an index reaches from the first slab into whichever holds it.
class StampSlots {
 public:
  /// Throws std::bad_alloc.
  explicit StampSlots(bool atomics);

  [[nodiscard]] const StampArrays& arrays() const { return arrays_; }
  [[nodiscard]] bool has_atomics() const { return atomics_; }

  /// Adds a few to a stack, from which they come off in order. Thread-safe. Throws std::bad_alloc.
  void hand_out(std::vector<std::int64_t>& stack);
  /// All slots are free again. Their stamps stay.
  void take_back_all() { handed_out_ = 0; }

 private:
  /// Makes it if it is the next.
  Stamp* slab(std::size_t index);

  bool atomics_;
  std::mutex mutex_;
  std::vector<Pages> slabs_;
  StampArrays arrays_;
  std::uint64_t handed_out_ = 0;
};

}  // namespace gridsan
