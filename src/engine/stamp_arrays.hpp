#pragma once

#include <cstdint>

#include "abi/stamp.hpp"
#include "engine/pages.hpp"

namespace gridsan {

/// The stamps of some memory. One index finds a granule in each array.
struct StampArrays {
  Stamp* writes = nullptr;
  StampSet reads;
  StampSet atomic_writes;  ///< Null unless the kernel has atomics.
  StampSet atomic_reads;

  /// How many arrays a kernel needs.
  static constexpr std::uint64_t count(bool atomics) { return atomics ? 7 : 3; }
  /// That many, one every `stride` stamps.
  static StampArrays laid_out(Stamp* start, std::uint64_t stride, bool atomics);

  /// The same arrays, from another index on.
  [[nodiscard]] StampArrays from(std::int64_t index) const;
};

/// Arrays that lay a multiple of the page size apart would fight over the same cache sets.
inline constexpr std::uint64_t stamp_array_stagger = 40;

/// Owns arrays with an entry for every granule. They outlive a launch only to save making them again: older
/// stamps mean nothing.
class StampStore {
 public:
  /// Keeps the stamps that are there, unless it has to grow. Throws std::bad_alloc.
  void reserve(std::uint64_t granules, bool atomics);
  void clear() { pages_.clear(); }

  [[nodiscard]] StampArrays arrays() const {
    return StampArrays::laid_out(pages_.data<Stamp>(), stride_, atomics_);
  }

 private:
  std::uint64_t stride_ = 0;
  bool atomics_ = false;
  Pages pages_;
};

}  // namespace gridsan
