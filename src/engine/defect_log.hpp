#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "abi/site.hpp"
#include "findings/finding.hpp"

namespace gridsan {

/// Tells defects apart without describing them, which would be too slow to do for each thread.
struct DefectKey {
  SiteId site = 0;
  Kind kind = Kind::unsupported;
  SiteId other_site = 0;  ///< Of the earlier access in a race, or where an undefined value came from.
  const void* object = nullptr;
  unsigned detail = 0;

  auto operator<=>(const DefectKey&) const = default;
};

/// What one worker has found. Each defect is described as the first group to hit it saw it, whichever worker
/// ran that group.
class DefectLog {
 public:
  template <class Describe>
  void add(const DefectKey& key, std::uint64_t group, std::uint64_t count, const Describe& describe) {
    const auto [found, is_new] = entries_.try_emplace(key);
    Entry& entry = found->second;
    entry.count += count;
    if (!is_new && entry.group <= group) return;
    entry.group = group;
    entry.finding = describe();
  }

  void absorb(DefectLog& other);

  /// In program order. An undefined value from a read that races is left out: the race is its cause.
  std::vector<Finding> take();

 private:
  struct Entry {
    std::uint64_t group = 0;
    std::uint64_t count = 0;
    Finding finding;
  };

  std::map<DefectKey, Entry> entries_;
};

}  // namespace gridsan
