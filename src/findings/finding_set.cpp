#include "findings/finding_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace gridsan {
namespace {

using Values = std::map<std::string, std::vector<std::int64_t>>;

void join(Values& all, const Values& more) {
  for (const auto& [name, added] : more) {
    std::vector<std::int64_t>& values = all[name];
    const auto old = static_cast<std::ptrdiff_t>(values.size());
    values.insert(values.end(), added.begin(), added.end());
    if (added.empty()) continue;
    // Values mostly come in order, so only the tail is out of it.
    const auto tail = std::lower_bound(values.begin(), values.begin() + old, std::ranges::min(added));
    std::sort(tail, values.end());
    values.erase(std::unique(tail, values.end()), values.end());
  }
}

bool speaks_before(const Finding& one, const Finding& other) {
  return one.severity != other.severity ? one.severity > other.severity : one.point < other.point;
}

auto sort_key(const Finding& finding) {
  const Location place = finding.location.value_or(Location{});
  return std::tuple(-static_cast<int>(finding.severity), !finding.location, place.file, place.line,
                    place.column, defect_key(finding));
}

}  // namespace

std::string place_key(const Finding& finding) {
  if (!finding.location) return finding.message;
  const Location& place = *finding.location;
  // With no line, all of an executable is one place, which tells no defect from another.
  if (place.line == 0) return fmt::format("{}: {}", place.file, finding.message);
  return fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

std::string defect_key(const Finding& finding) {
  return fmt::format("{}\n{}\n{}\n{}", info(finding.kind).name, finding.kernel,
                     finding.identity.empty() ? place_key(finding) : finding.identity,
                     finding.devices.empty() ? "" : name_of(finding.severity));
}

void FindingSet::add(Finding finding) {
  const auto [entry, is_new] = by_defect_.try_emplace(defect_key(finding));
  Finding& kept = entry->second;
  const std::uint64_t count = (is_new ? 0 : kept.count) + finding.count;
  Values values = std::move(kept.values);
  Values sweep = std::move(kept.sweep);
  std::vector<std::string> devices = std::move(kept.devices);
  join(values, finding.values);
  join(sweep, finding.sweep);
  devices.insert(devices.end(), finding.devices.begin(), finding.devices.end());
  std::ranges::sort(devices);
  devices.erase(std::ranges::unique(devices).begin(), devices.end());

  if (is_new || speaks_before(finding, kept)) kept = std::move(finding);
  kept.count = count;
  kept.values = std::move(values);
  kept.sweep = std::move(sweep);
  kept.devices = std::move(devices);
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
