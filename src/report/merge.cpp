#include "report/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "report/sweep_pattern.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr std::string_view gap_identity = "values that no shard has run: ";

/// The reports of one sweep.
using Shards = std::vector<const NamedReport*>;

const SweepReport& sweep_of(const NamedReport* shard) { return *shard->report.sweep; }

std::vector<Shards> group_by_sweep(const std::vector<NamedReport>& reports) {
  std::vector<Shards> groups;
  for (const NamedReport& input : reports) {
    if (!input.report.sweep) continue;
    const auto group = std::ranges::find_if(groups, [&](const Shards& shards) {
      return sweep_of(shards[0]).command == sweep_of(&input).command &&
             sweep_of(shards[0]).axes == sweep_of(&input).axes;
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(&input);
  }
  return groups;
}

[[noreturn]] void refuse_repeat(const Shards& shards, const NamedReport* later, std::size_t index) {
  const NamedReport* const earlier = *std::ranges::find_if(
      shards, [&](const NamedReport* shard) { return sweep_of(shard).outcomes[index] != Outcome::not_run; });
  const auto name = [](const NamedReport* input) {
    return fmt::format("`{}` (shard {}/{})", input->path, sweep_of(input).shard.number,
                       sweep_of(input).shard.count);
  };
  throw InputError(
      fmt::format("{} and {} have both run {}\ngive each shard once, or its hits would count twice",
                  name(earlier), name(later), describe(point_at(sweep_of(later).axes, index))));
}

SweepReport join_shards(const Shards& shards) {
  SweepReport all{.axes = sweep_of(shards[0]).axes, .command = sweep_of(shards[0]).command};
  all.outcomes.resize(count_points(all.axes));
  bool all_fails = false;
  for (const NamedReport* const shard : shards) {
    const SweepReport& part = sweep_of(shard);
    for (std::size_t index = 0; index < all.outcomes.size(); ++index) {
      if (part.outcomes[index] == Outcome::not_run) continue;
      if (all.outcomes[index] != Outcome::not_run) refuse_repeat(shards, shard, index);
      all.outcomes[index] = part.outcomes[index];
    }
    // Where only the program has failed, no finding has the command.
    const bool fails = std::ranges::count(part.outcomes, Outcome::failed) != 0;
    if (fails && (!std::exchange(all_fails, true) || part.smallest < all.smallest)) {
      all.smallest = part.smallest;
      all.reproduce = part.reproduce;
    }
  }
  return all;
}

std::optional<Finding> describe_gap(const Shards& shards, const SweepReport& all) {
  const auto gaps = static_cast<std::uint64_t>(std::ranges::count(all.outcomes, Outcome::not_run));
  if (gaps == 0) return std::nullopt;
  Finding finding{.kind = Kind::unsupported,
                  .message = fmt::format("no report has run {} of the sweep's {}", gaps,
                                         counted(all.outcomes.size(), "value")),
                  .notes = {"the sweep is that of: " + all.command},
                  .help = "merge the reports of all the shards",
                  .identity = std::string(gap_identity) + all.command};
  const std::size_t count = sweep_of(shards[0]).shard.count;
  std::vector<std::int64_t> missing;
  for (std::size_t number = 1; number <= std::min(count, all.outcomes.size()); ++number) {
    const auto is_it = [&](const NamedReport* shard) { return sweep_of(shard).shard.number == number; };
    if (all.outcomes[number - 1] == Outcome::not_run && std::ranges::none_of(shards, is_it))
      missing.push_back(static_cast<std::int64_t>(number));
  }
  if (!missing.empty()) {
    finding.message += fmt::format(missing.size() == 1 ? fmt::runtime(": shard {} of {} is missing")
                                                       : fmt::runtime(": shards {} of {} are missing"),
                                   render_values(missing), count);
  }
  return finding;
}

void add_row(std::vector<DeviceRow>& rows, DeviceRow row) {
  const auto same = std::ranges::find_if(rows, [&](const DeviceRow& each) {
    return each.device == row.device && each.subgroup_size == row.subgroup_size;
  });
  if (same == rows.end()) return rows.push_back(std::move(row));
  std::vector<Outcome> outcomes = std::move(same->outcomes);
  outcomes.resize(std::max(outcomes.size(), row.outcomes.size()));
  for (std::size_t index = 0; index < row.outcomes.size(); ++index)
    outcomes[index] = std::max(outcomes[index], row.outcomes[index]);
  if (std::tie(same->verdict, row.point) < std::tie(row.verdict, same->point)) *same = std::move(row);
  same->outcomes = std::move(outcomes);
}

/// Those that no report has used.
std::vector<std::string> unused_by_all(const std::vector<NamedReport>& reports) {
  std::vector<std::string> unused = reports.front().report.unused_suppressions;
  for (const NamedReport& input : reports) {
    std::erase_if(unused, [&](const std::string& entry) {
      return std::ranges::count(input.report.unused_suppressions, entry) == 0;
    });
  }
  return unused;
}

}  // namespace

Report merge_reports(std::vector<NamedReport> reports) {
  Report merged{.unused_suppressions = unused_by_all(reports)};
  FindingSet findings;
  FindingSet suppressed;
  const std::vector<Shards> sweeps = group_by_sweep(reports);
  for (const Shards& shards : sweeps) {
    SweepReport all = join_shards(shards);
    if (std::optional<Finding> gap = describe_gap(shards, all)) findings.add(std::move(*gap));
    if (sweeps.size() == 1) merged.sweep = std::move(all);
  }

  for (auto& [path, report] : reports) {
    for (Finding& finding : report.results.findings)
      if (!finding.identity.starts_with(gap_identity)) findings.add(std::move(finding));
    for (Finding& finding : report.suppressed) suppressed.add(std::move(finding));
    for (DeviceRow& row : report.devices) add_row(merged.devices, std::move(row));
    for (KernelVerdict& kernel : report.kernels) merged.kernels.push_back(std::move(kernel));
    merged.results.launches += report.results.launches;
    merged.program_status = std::max(merged.program_status, report.program_status);
  }
  for (DeviceRow& row : merged.devices) row.outcomes.resize(merged.sweep ? merged.sweep->outcomes.size() : 0);
  merged.results.findings = findings.sorted();
  merged.suppressed = suppressed.sorted();
  return merged;
}

}  // namespace gridsan
