// What the program has allocated, and what a pointer that it passes comes from. Thread-safe.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "api/common/known_memory.hpp"
#include "api/cuda/stream.hpp"

namespace gridsan::cuda {

enum class Source : std::uint8_t { device, stream_ordered, managed, pinned, registered, array, other };

/// How an array was asked for.
struct ArrayShape {
  cudaChannelFormatDesc format{};
  cudaExtent extent{};
};

/// What the call that made an allocation has said of it.
struct Purpose {
  Source source = Source::other;  ///< Also of device memory that is freed.
  unsigned flags = 0;
  ArrayShape array;
  std::shared_ptr<void> share_of_pool;  ///< Held until it is freed.
};

struct Allocation : KnownMemory {
  Purpose purpose;
  /// The objects that `allocate_view` has made.
  std::shared_ptr<Guarded<std::vector<std::weak_ptr<const MemoryObject>>>> views;

  [[nodiscard]] bool host_can_reach() const;
  /// Refuses the current call if it is freed. `what` is a phrase for the pointer.
  void require_live(std::string_view what) const;
};

/// These return the address, and throw std::bad_alloc.
void* allocate(Purpose purpose, MemoryObject object);
void* allocate_on_host(Purpose purpose, std::uint64_t size);
void* adopt(Purpose purpose, Memory memory, std::shared_ptr<void> pages = nullptr);

/// The allocation, live or freed, that `pointer` came from. Nothing for ordinary host memory.
std::optional<Allocation> find_allocation(const void* pointer);
bool overlaps_allocation(const void* pointer, std::uint64_t size);

/// A second object over the storage of a live allocation, which is freed along with it.
Memory allocate_view(const Allocation& allocation, MemoryObject view);

/// Refuses a pointer that the current call cannot free. It can free what `sources` lists.
Allocation require_freeable(const void* pointer, std::initializer_list<Source> sources,
                            cudaError_t code = cudaErrorInvalidValue);

/// Frees it now, or in the order of `stream`.
void release(const Allocation& allocation, const Stream* stream = nullptr);

/// Reports what is live as leaked, and frees it.
void release_all();

std::uint64_t device_bytes_in_use();

}  // namespace gridsan::cuda
