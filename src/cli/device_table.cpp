#include "cli/device_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace gridsan {
namespace {

/// "`out[3]` is 8, but 32"
std::string first_difference(const Trial::Output& here, const Trial::Output& there) {
  if (here.values.empty() || there.values.empty()) return fmt::format("`{}` is not as", here.name);
  const auto items = [](std::string_view list) { return split(list.substr(1, list.size() - 2), ','); };
  const std::vector ours = items(here.values);
  const std::vector theirs = items(there.values);
  const auto [our, their] = std::ranges::mismatch(ours, theirs);
  if (our == ours.end() || their == theirs.end()) return fmt::format("`{}` has another size than", here.name);
  return fmt::format("value {} of `{}` is {}, but {}", our - ours.begin(), here.name, trim(*our),
                     trim(*their));
}

}  // namespace

void DeviceTable::begin_row(const DeviceProfile& device) {
  device_ = &device;
  rows_.push_back({.device = device.name,
                   .subgroup_size = device.subgroup_size,
                   .outcomes = std::vector<Outcome>(sweep_.axes().empty() ? 0 : sweep_.size())});
}

void DeviceTable::add(std::size_t index, const Graded& graded, std::vector<Trial::Output> outputs) {
  DeviceRow& row = rows_.back();
  const SweepPoint point = sweep_.point(index);
  const auto consider = [&](DeviceVerdict verdict, const std::string& why) {
    if (verdict == DeviceVerdict::passes || verdict < row.verdict ||
        (verdict == row.verdict && point >= row.point))
      return;
    row.verdict = verdict;
    row.why = why;
    row.point = point;
  };
  for (const Finding& finding : graded.findings) consider(verdict_of(finding), finding.message);

  Outcome outcome = graded.outcome;
  if (outcome <= Outcome::warned && !outputs.empty()) {
    if (const std::string why = difference(index, std::move(outputs)); !why.empty()) {
      consider(DeviceVerdict::differs, why);
      outcome = Outcome::warned;
    }
  }
  if (!row.outcomes.empty()) row.outcomes[index] = outcome;
}

DeviceVerdict DeviceTable::verdict_of(const Finding& finding) const {
  const bool is_error = finding.severity == Severity::error;
  const auto is_that_hang = [&](const Hazard& hazard) {
    return hazard.hangs && finding.message.ends_with(hazard.symptom);
  };
  // Where the API leaves it to the device, the profile says whether a barrier waits for ever.
  const bool waits = api_.tolerates_exited_threads && device_->exited_threads != ExitedThreads::are_let_off;
  if (finding.kind == Kind::invalid_launch) return DeviceVerdict::refuses;
  if (finding.kind == Kind::hang || (finding.kind == Kind::barrier_divergence && is_error && waits) ||
      std::ranges::any_of(device_->hazards, is_that_hang))
    return DeviceVerdict::hangs;
  if (is_error) return DeviceVerdict::fails;
  if (finding.kind == Kind::unsupported) return DeviceVerdict::unchecked;
  return finding.severity == Severity::warning ? DeviceVerdict::warns : DeviceVerdict::passes;
}

std::string DeviceTable::difference(std::size_t index, std::vector<Trial::Output> outputs) {
  const auto reference = references_.find(index);
  if (reference == references_.end()) {
    references_.emplace(index, Reference{.device = device_, .outputs = std::move(outputs)});
    return {};
  }
  const auto& [other, expected] = reference->second;
  const auto [here, there] =
      std::ranges::mismatch(outputs, expected, {}, &Trial::Output::hash, &Trial::Output::hash);
  if (here == outputs.end() || there == expected.end()) return {};
  std::string why = fmt::format("{} on {}", first_difference(*here, *there), other->name);
  if (other->subgroup_size != device_->subgroup_size)
    why += fmt::format(", whose {}s have {} lanes", api_.subgroup, other->subgroup_size);
  return why;
}

}  // namespace gridsan
