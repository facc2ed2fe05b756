#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/device.hpp"

namespace gridsan {

struct KnownMemory {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  bool is_freed = false;
  LazyLocation created;
  LazyLocation freed;
};

/// What one API knows and says of its memory.
struct HostMemoryRules {
  Device& (*device)();
  std::optional<KnownMemory> (*find)(const void* pointer);
  std::string_view reachable_memory;  ///< The kinds that the host may use.
  std::string_view how_to_reach;      ///< For those that it may not.
};

/// From now on, reports it when host code follows a device pointer, or uses memory in a Quarantine. Only the
/// first call counts.
void watch_host_memory(const HostMemoryRules& rules);

}  // namespace gridsan
