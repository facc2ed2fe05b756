#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "abi/site.hpp"
#include "findings/picture.hpp"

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

/// Who has hit a defect.
struct Culprit {
  const Dim3& groups;  ///< Of the launch.
  std::uint64_t group = 0;
  std::optional<std::uint32_t> thread;
};

/// What one worker has found. Each defect is described as the first group to hit it saw it, whichever worker
/// ran that group.
class DefectLog {
 public:
  /// Gives the defect's map, on which this has marked nothing.
  template <class Describe>
  FaultMap& add(const DefectKey& key, std::uint64_t group, std::uint64_t count, const Describe& describe) {
    const auto [found, is_new] = entries_.try_emplace(key);
    Entry& entry = found->second;
    entry.count += count;
    if (is_new || group < entry.group) {
      entry.group = group;
      entry.finding = describe();
    }
    return entry.faults;
  }

  template <class Describe>
  void add(const DefectKey& key, const Culprit& culprit, std::uint64_t count, const Describe& describe) {
    mark(add(key, culprit.group, count, describe), culprit, count);
  }

  /// For a defect that the group has just added, the set of its threads at fault. Null if none is kept.
  ThreadSet* threads_of(const DefectKey& key, std::uint64_t group);

  void absorb(DefectLog& other);

  /// In program order. An undefined value from a read that races is left out: the race is its cause.
  std::vector<Finding> take();

 private:
  struct Entry {
    std::uint64_t group = 0;
    std::uint64_t count = 0;
    Finding finding;
    FaultMap faults;
  };

  static void mark(FaultMap& faults, const Culprit& culprit, std::uint64_t count);

  std::map<DefectKey, Entry> entries_;
};

}  // namespace gridsan
