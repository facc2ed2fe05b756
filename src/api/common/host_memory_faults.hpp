#pragma once

#include <optional>
#include <string_view>

#include "api/common/known_memory.hpp"

namespace gridsan {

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
