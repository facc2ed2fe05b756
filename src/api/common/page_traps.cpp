#include "api/common/page_traps.hpp"

#include <sys/mman.h>

#include <utility>
#include <vector>

#include "api/common/globals.hpp"
#include "api/common/host_faults.hpp"
#include "api/common/host_pages.hpp"
#include "api/common/pointers.hpp"

namespace gridsan {
namespace {

/// Each splits a mapping, and a process may have only so many.
constexpr std::size_t most_traps = 64;

struct ClosedPages {
  std::span<std::byte> pages;
  const std::byte* memory;
  Trap trap;

  void open() const { mprotect(pages.data(), pages.size(), PROT_READ | PROT_WRITE); }
};

struct Traps {
  std::vector<ClosedPages> closed;
  std::uint64_t openings = 0;
};

bool on_fault(const HostFault& fault) {
  if (!fault.is_protection()) return false;
  const auto* const address = static_cast<const std::byte*>(fault.details.si_addr);
  const auto traps = lock_global<Traps>();
  for (const ClosedPages& closed : traps->closed) {
    if (address < closed.pages.data() || address >= std::to_address(closed.pages.end())) continue;
    closed.trap(address - closed.memory, fault.locate());
    closed.open();
    return true;
  }
  // Another thread may have cleared the trap since the fault.
  thread_local std::uint64_t openings_seen = 0;
  return std::exchange(openings_seen, traps->openings) != traps->openings;
}

std::uint64_t page_start(std::uint64_t address) { return address / page_size() * page_size(); }

}  // namespace

void set_trap(std::span<std::byte> memory, std::size_t begin, std::size_t end, Trap trap) {
  const std::uint64_t start = address_of(memory.data());
  const bool has_rest_of_page = end == memory.size() && starts_host_pages(memory.data());
  const std::uint64_t first = page_start(start + begin + page_size() - 1);
  const std::uint64_t last = page_start(start + end + (has_rest_of_page ? page_size() - 1 : 0));
  if (first >= last) return;
  watch_host_faults(on_fault);
  if (!sees_host_faults()) return;
  const auto traps = lock_global<Traps>();
  if (traps->closed.size() >= most_traps) return;
  traps->closed.push_back({{memory.data() + (first - start), last - first}, memory.data(), std::move(trap)});
  mprotect(pointer_to(first), last - first, PROT_NONE);
}

void clear_traps() {
  const auto traps = lock_global<Traps>();
  for (const ClosedPages& closed : traps->closed) closed.open();
  traps->openings += traps->closed.size();
  traps->closed.clear();
}

void forget_traps(const std::byte* memory) {
  std::erase_if(lock_global<Traps>()->closed,
                [&](const ClosedPages& closed) { return closed.memory == memory; });
}

}  // namespace gridsan
