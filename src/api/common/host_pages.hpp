// Memory of the host's that a device can reach too, such as CUDA's managed memory and SYCL's shared USM.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

namespace gridsan {

/// After each allocation, so that a small overrun does not land in the next.
inline constexpr std::uint64_t host_gap_bytes = 4096;

std::uint64_t page_size();

/// Room for `size` bytes and the gap. Throws std::bad_alloc.
std::shared_ptr<void> map_host_pages(std::uint64_t size);
/// Whether `map_host_pages` gave it.
bool starts_host_pages(const void* pointer);

/// Ordinary host memory has no known bounds, but it ends where nothing is mapped.
bool is_mapped(std::uint64_t address, std::uint64_t size);

/// Freed memory is kept for a while, so that a stale pointer still leads to its record.
class Quarantine {
 public:
  /// Gives the addresses of the allocations that have now been kept long enough.
  std::vector<std::uint64_t> keep(std::uint64_t address, std::uint64_t size);
  /// The same for whole pages, which it also empties and closes.
  std::vector<std::uint64_t> admit(void* pages, std::uint64_t size);

 private:
  std::deque<std::pair<std::uint64_t, std::uint64_t>> kept_;  ///< Addresses and sizes.
  std::uint64_t bytes_ = 0;
};

}  // namespace gridsan
