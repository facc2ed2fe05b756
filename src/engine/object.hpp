// An object, as one launch sees it.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>

#include "abi/compiled_kernel.hpp"
#include "engine/address_space.hpp"
#include "engine/ordering.hpp"
#include "engine/storage_shadow.hpp"

namespace gridsan {

/// The least and the greatest of the numbers that several workers add.
struct AtomicRange {
  std::atomic<std::uint64_t> least = std::numeric_limits<std::uint64_t>::max();
  std::atomic<std::uint64_t> greatest = 0;

  [[nodiscard]] bool empty() const { return least > greatest; }
  void add(std::uint64_t number) {
    for (std::uint64_t old = least; number < old && !least.compare_exchange_weak(old, number);) {
    }
    for (std::uint64_t old = greatest; number > old && !greatest.compare_exchange_weak(old, number);) {
    }
  }
};

/// What a launch does with one storage, through whichever objects.
struct StorageUse {
  std::shared_ptr<Storage> storage;
  std::string name;
  bool read = false;
  bool written = false;
  bool stamped = false;
  std::uint32_t granule = max_granule;

  AtomicRange chunks;            ///< That workers have claimed.
  AtomicRange undefined_stores;  ///< Offsets.
};

/// The view's stamps repeat what is in `stamps`, which has no arrays if the object is not checked for races.
struct Object : ObjectView {
  /// It is `nothing` for null and for a wild pointer. Its address is then 0, so an offset is an address.
  enum class State : std::uint8_t { live, freed, nothing };

  State state = State::nothing;
  Space space = Space::global;
  const ObjectInfo* info = nullptr;            ///< Null if the kernel has no name for it.
  std::shared_ptr<const MemoryObject> memory;  ///< Null unless it is in the device's memory.
  StorageUse* use = nullptr;
  std::uint64_t size = 0;
  bool readable = true;
  bool writable = true;
  bool is_pooled = false;           ///< It is a PooledObject.
  std::uint64_t thread_stride = 0;  ///< Between the threads' copies of a private variable.
  StampArrays stamps;
  unsigned granule_shift = 0;

  [[nodiscard]] bool is_local() const { return space == Space::shared || space == Space::thread; }
  [[nodiscard]] Domain domain() const {
    if (space == Space::shared) return Domain::shared;
    return memory && memory->image ? Domain::image : Domain::global;
  }

  /// Where a granule's stamps are, once the worker has its chunk.
  [[nodiscard]] std::int64_t stamp_index(std::uint64_t granule) const {
    const auto index = static_cast<std::int64_t>(granule);
    if (chunks == nullptr) return index;
    return index + chunks[((storage_offset >> granule_shift) + granule) >> chunk_shift].displacement;
  }

  void set_stamps(const StampArrays& arrays, unsigned shift) {
    stamps = arrays;
    writes = arrays.writes;
    reads = arrays.reads;
    atomic_writes = arrays.atomic_writes;
    granule_shift = shift;
  }
};

}  // namespace gridsan
