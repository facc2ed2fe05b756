#include "engine/defect_log.hpp"

#include <set>
#include <utility>

namespace gridsan {

void DefectLog::absorb(DefectLog& other) {
  for (auto& [key, entry] : other.entries_)
    add(key, entry.group, entry.count, [&] { return std::move(entry.finding); });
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
    findings.push_back(std::move(entry.finding));
  }
  return findings;
}

}  // namespace gridsan
