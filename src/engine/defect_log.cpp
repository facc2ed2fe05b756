#include "engine/defect_log.hpp"

#include <set>
#include <utility>

namespace gridsan {

void DefectLog::mark(FaultMap& faults, const Culprit& culprit, std::uint64_t count) {
  if (faults.tiles().empty()) faults = FaultMap(culprit.groups);
  ThreadSet* const threads = faults.add(culprit.group, count);
  if (threads != nullptr && culprit.thread) add_thread(*threads, *culprit.thread);
}

ThreadSet* DefectLog::threads_of(const DefectKey& key, std::uint64_t group) {
  const auto found = entries_.find(key);
  return found != entries_.end() ? found->second.faults.add(group, 0) : nullptr;
}

void DefectLog::absorb(DefectLog& other) {
  for (auto& [key, entry] : other.entries_)
    add(key, entry.group, entry.count, [&] { return std::move(entry.finding); }).absorb(entry.faults);
  other.entries_.clear();
}

std::vector<Finding> DefectLog::take() {
  std::set<SiteId> racing;
  for (const auto& [key, entry] : entries_)
    if (key.kind == Kind::data_race && entry.finding.severity == Severity::error)
      racing.insert({key.site, key.other_site});

  std::vector<Finding> findings;
  for (auto& [key, entry] : std::exchange(entries_, {})) {
    if (key.kind == Kind::uninitialized && racing.contains(key.other_site)) continue;
    entry.finding.count = entry.count;
    if (entry.finding.picture) own_picture(entry.finding).faults = std::move(entry.faults);
    findings.push_back(std::move(entry.finding));
  }
  return findings;
}

}  // namespace gridsan
