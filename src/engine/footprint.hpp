// What a command touched, for finding races between commands.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/storage.hpp"
#include "findings/finding.hpp"

namespace gridsan {

/// A run of bytes in a storage that one place in a kernel touched.
struct Touch {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint32_t site = 0;
  bool atomic = false;  ///< In a scope that covers the whole device.

  bool operator==(const Touch&) const = default;
};

/// The reads, or the writes, of one launch in one storage.
struct Footprint {
  std::shared_ptr<Storage> storage;
  std::string name;  ///< The kernel's name for it.
  bool writes = false;
  /// Sorted by `begin`, and disjoint. Absent if the launch did not record them: it may have touched any byte.
  std::optional<std::vector<Touch>> touches;
  /// Where `touches` is absent, tries to work them out after the fact. That fails for a storage that was
  /// only read, and once another launch has written it. May be empty, and holds no storage alive.
  std::function<std::optional<std::vector<Touch>>()> recover;
  std::function<std::optional<Location>(std::uint32_t site)> locate;
};

}  // namespace gridsan
