#include "api/common/host_pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <new>
#include <set>

#include "abi/addresses.hpp"
#include "api/common/globals.hpp"
#include "api/common/pitches.hpp"
#include "api/common/pointers.hpp"
#include "engine/host_room.hpp"

namespace gridsan {
namespace {

struct Starts : std::set<const void*> {};

}  // namespace

std::uint64_t page_size() { return getpagesize(); }

std::shared_ptr<void> map_host_pages(std::uint64_t size) {
  require_room_to_allocate(size);
  const std::uint64_t mapped = multiply_add(size, 1, host_gap_bytes);
  void* const start =
      mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  lock_global<Starts>()->insert(start);
  return {start, [mapped](void* pages) {
            lock_global<Starts>()->erase(pages);
            munmap(pages, mapped);
          }};
}

bool starts_host_pages(const void* pointer) { return lock_global<Starts>()->contains(pointer); }

bool is_mapped(std::uint64_t address, std::uint64_t size) {
  if (!addresses::is_host(multiply_add(address, 1, size))) return false;
  const std::uint64_t into_page = address % page_size();
  return msync(pointer_to(address - into_page), size + into_page, MS_ASYNC) == 0 || errno != ENOMEM;
}

std::vector<std::uint64_t> Quarantine::admit(void* pages, std::uint64_t size) {
  madvise(pages, size, MADV_DONTNEED);
  mprotect(pages, size, PROT_NONE);
  return keep(address_of(pages), size);
}

std::vector<std::uint64_t> Quarantine::keep(std::uint64_t address, std::uint64_t size) {
  constexpr std::uint64_t most_bytes = std::uint64_t{256} << 20U;
  constexpr std::size_t most_allocations = 4096;
  kept_.emplace_back(address, size);
  bytes_ += size;
  std::vector<std::uint64_t> released;
  for (; kept_.size() > 1 && (bytes_ > most_bytes || kept_.size() > most_allocations); kept_.pop_front()) {
    released.push_back(kept_.front().first);
    bytes_ -= kept_.front().second;
  }
  return released;
}

}  // namespace gridsan
