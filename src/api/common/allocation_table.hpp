// What a program has allocated, by address: CUDA's memory, or SYCL's USM.
#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "abi/addresses.hpp"
#include "api/common/globals.hpp"
#include "api/common/host_pages.hpp"
#include "api/common/known_memory.hpp"
#include "api/common/pointers.hpp"

namespace gridsan {

/// Thread-safe. `Allocation` adds what one API knows.
template <std::derived_from<KnownMemory> Allocation>
class AllocationTable {
 public:
  static void* add(Allocation allocation) {
    const std::uint64_t address = allocation.address;
    lock_global<State>()->by_address[address] = std::move(allocation);
    return pointer_to(address);
  }

  /// The allocation, live or freed, that `pointer` came from; nothing for ordinary host memory. Of device
  /// memory that is freed, or was never added, only what a KnownMemory has is known.
  static std::optional<Allocation> find(const Device& device, const void* pointer) {
    if (addresses::is_host(address_of(pointer))) return find_on_host(address_of(pointer));
    Memory object = device.find(address_of(pointer));
    if (!object) return std::nullopt;
    if (const auto state = lock_global<State>(); state->by_address.contains(object->address))
      return state->by_address.at(object->address);
    Allocation unlisted;
    unlisted.describe(std::move(object));
    return unlisted;
  }

  static bool has_start_in(std::uint64_t start, std::uint64_t size) {
    const auto state = lock_global<State>();
    const auto next = state->by_address.lower_bound(start);
    return next != state->by_address.end() && next->first - start < size;
  }

  /// Takes it off the books, and closes its pages. False if another thread has just done so.
  static bool remove(const Allocation& allocation, const LazyLocation& caller) {
    const auto state = lock_global<State>();
    const auto found = state->by_address.find(allocation.address);
    if (found == state->by_address.end() || found->second.memory != allocation.memory) return false;
    if (!allocation.pages) {
      state->by_address.erase(found);
      return true;
    }
    found->second.memory = nullptr;
    found->second.freed = caller;
    for (const std::uint64_t address :
         state->quarantine.admit(pointer_to(allocation.address), allocation.size))
      state->by_address.erase(address);
    return true;
  }

  static std::vector<Allocation> live() {
    std::vector<Allocation> allocations;
    for (const auto state = lock_global<State>(); const auto& [address, allocation] : state->by_address)
      if (allocation.memory) allocations.push_back(allocation);
    return allocations;
  }

 private:
  struct State {
    std::map<std::uint64_t, Allocation> by_address;
    Quarantine quarantine;
  };

  static std::optional<Allocation> find_on_host(std::uint64_t address) {
    const auto state = lock_global<State>();
    const auto above = state->by_address.upper_bound(address);
    if (above == state->by_address.begin()) return std::nullopt;
    const Allocation& below = std::prev(above)->second;
    const std::uint64_t reach = below.size + (below.pages ? host_gap_bytes : 0);
    return address - below.address < reach ? std::optional(below) : std::nullopt;
  }
};

}  // namespace gridsan
