#include "findings/finding_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace gridsan {
namespace {

std::string identity_of(const Finding& finding) {
  if (!finding.identity.empty()) return finding.identity;
  if (!finding.location) return finding.message;
  const Location& place = *finding.location;
  // With no line, all of an executable is one place, which tells no defect from another.
  if (place.line == 0) return fmt::format("{}: {}", place.file, finding.message);
  return fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

void insert_sorted(std::vector<std::int64_t>& values, std::int64_t value) {
  const auto place = std::ranges::lower_bound(values, value);
  if (place == values.end() || *place != value) values.insert(place, value);
}

auto sort_key(const Finding& finding) {
  const Location place = finding.location.value_or(Location{});
  return std::tuple(-static_cast<int>(finding.severity), !finding.location, place.file, place.line,
                    place.column, defect_key(finding));
}

}  // namespace

std::string defect_key(const Finding& finding) {
  return fmt::format("{}\n{}\n{}", info(finding.kind).name, finding.kernel, identity_of(finding));
}

void FindingSet::add(Finding finding) {
  const auto [entry, is_new] = by_defect_.try_emplace(defect_key(finding));
  Finding& kept = entry->second;
  const std::uint64_t count = (is_new ? 0 : kept.count) + finding.count;
  auto sweep = std::move(kept.sweep);
  for (const auto& [name, values] : finding.sweep)
    for (const std::int64_t value : values) insert_sorted(sweep[name], value);

  if (is_new || finding.severity > kept.severity) kept = std::move(finding);
  kept.count = count;
  kept.sweep = std::move(sweep);
}

std::vector<Finding> FindingSet::sorted() const {
  std::vector<Finding> findings;
  findings.reserve(by_defect_.size());
  for (const auto& [key, finding] : by_defect_) findings.push_back(finding);
  std::ranges::sort(findings, {}, sort_key);
  return findings;
}

std::uint64_t Results::count(Severity severity) const {
  return static_cast<std::uint64_t>(std::ranges::count(findings, severity, &Finding::severity));
}

bool Results::is_all_checked() const {
  return std::ranges::find(findings, Kind::unsupported, &Finding::kind) == findings.end();
}

}  // namespace gridsan
