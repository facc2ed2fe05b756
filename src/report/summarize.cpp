#include "report/summarize.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "report/sweep_pattern.hpp"

namespace gridsan {
namespace {

Outcome gravest_of(std::span<const Outcome> outcomes) {
  for (const Outcome outcome : {Outcome::failed, Outcome::warned})
    if (std::ranges::find(outcomes, outcome) != outcomes.end()) return outcome;
  return Outcome::passed;
}

bool is_known(Outcome outcome) { return outcome != Outcome::not_run && outcome != Outcome::unchecked; }

std::string pattern_of(std::span<const SweepAxis> axes, std::span<const Outcome> outcomes) {
  if (std::ranges::none_of(outcomes, is_known)) return "no value was fully checked";
  const Outcome subject = gravest_of(outcomes);
  std::vector<Membership> members(outcomes.size());
  for (std::size_t index = 0; index < outcomes.size(); ++index)
    if (is_known(outcomes[index]))
      members[index] = outcomes[index] == subject ? Membership::inside : Membership::outside;

  std::string verb = subject == Outcome::failed ? "fails " : "warns ";
  if (subject == Outcome::passed) verb = "passes ";
  const bool is_all_known_alike = std::ranges::count(members, Membership::outside) == 0;
  return verb + describe_members(axes, members) +
         (is_all_known_alike && !std::ranges::all_of(outcomes, is_known) ? " that was checked" : "");
}

SweepPoint smallest_point(const SweepReport& sweep, Outcome subject) {
  SweepPoint smallest;
  for (std::size_t index = 0; index < sweep.outcomes.size(); ++index) {
    if (sweep.outcomes[index] != subject) continue;
    if (SweepPoint point = point_at(sweep.axes, index); smallest.empty() || point < smallest)
      smallest = std::move(point);
  }
  return smallest;
}

}  // namespace

Outcome outcome_of(const Finding& finding) {
  if (finding.severity == Severity::error) return Outcome::failed;
  if (finding.kind == Kind::unsupported) return Outcome::unchecked;
  return finding.severity == Severity::warning ? Outcome::warned : Outcome::passed;
}

Outcome subject_of(const SweepReport& sweep) { return gravest_of(sweep.outcomes); }

void summarize(Report& report) {
  if (!report.sweep) return;
  SweepReport& sweep = *report.sweep;
  sweep.pattern = pattern_of(sweep.axes, sweep.outcomes);
  for (DeviceRow& row : report.devices) row.pattern = pattern_of(sweep.axes, row.outcomes);

  const Outcome subject = subject_of(sweep);
  const SweepPoint smallest = subject == Outcome::passed ? SweepPoint{} : smallest_point(sweep, subject);
  if (std::exchange(sweep.smallest, smallest) != smallest) sweep.reproduce.clear();
  const auto shown = std::ranges::find_if(report.results.findings, [&](const Finding& finding) {
    return finding.point == smallest && outcome_of(finding) == subject;
  });
  if (shown != report.results.findings.end()) sweep.reproduce = shown->reproduce;
}

std::optional<std::string> rule_of(const Finding& finding, const SweepReport& sweep) {
  if (sweep.axes.size() != 1) return std::nullopt;
  const SweepAxis& axis = sweep.axes.front();
  const auto hits = finding.sweep.find(axis.name);
  if (hits == finding.sweep.end()) return std::nullopt;
  std::vector<Membership> members(axis.values.size());
  for (std::size_t index = 0; index < members.size(); ++index) {
    if (std::ranges::binary_search(hits->second, axis.values[index]))
      members[index] = Membership::inside;
    else if (sweep.outcomes[index] != Outcome::not_run)
      members[index] = Membership::outside;
  }
  if (std::ranges::count(members, Membership::inside) < 2) return std::nullopt;
  return find_rule(sweep.axes, members);
}

}  // namespace gridsan
