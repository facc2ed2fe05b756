// What the engine keeps about a storage, beside its bytes.
#pragma once

#include <cstdint>
#include <optional>

#include "abi/stamp.hpp"
#include "engine/pages.hpp"
#include "findings/finding.hpp"

namespace gridsan {

/// The stamps of some memory. Each array has an entry for every granule.
struct StampArrays {
  Stamp* writes = nullptr;
  StampSet reads;
  StampSet atomic_writes;  ///< Null unless a kernel with atomics has used it.
  StampSet atomic_reads;

  /// The same arrays, from a later granule on.
  [[nodiscard]] StampArrays from(std::uint64_t granule) const;
};

/// Owns stamp arrays. They outlive a launch only to save making them again: older stamps mean nothing.
class StampStore {
 public:
  /// Keeps the stamps that are there, unless it has to grow. Throws std::bad_alloc.
  void reserve(std::uint64_t granules, bool atomics);
  void clear();

  [[nodiscard]] StampArrays arrays() const;
  /// One for each chunk.
  [[nodiscard]] std::uint64_t* owners() const { return owners_.data<std::uint64_t>(); }

 private:
  std::uint64_t granules_ = 0;
  Pages plain_;
  Pages atomic_;
  Pages owners_;
};

/// A launch that fell short of the end of its output. It is no finding if something else fills the rest.
struct ShortLaunch {
  std::uint64_t offset;  ///< The first byte that more threads would have written.
  Finding finding;
};

struct StorageShadow {
  Pages own_bytes;  ///< Empty where the host owns them.

  Pages undefined;  ///< As in ObjectView.
  std::uint8_t defined_mark = 0;
  /// All bytes before this are defined. Later ones may be.
  std::uint64_t defined_prefix = 0;

  StampStore stamps;
  std::uint64_t stamp_era = 0;  ///< Stamps of another era are from before the ticks started again.
  std::uint64_t last_stamped_launch = 0;

  std::uint64_t kernel_written_end = 0;  ///< No kernel has written at or past this.
  std::optional<ShortLaunch> short_launch;
};

}  // namespace gridsan
