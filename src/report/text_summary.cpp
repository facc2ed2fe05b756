#include "report/text_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "report/summarize.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

std::string render_kernel(const KernelVerdict& kernel, Style style) {
  std::string text = kernel.barrier_count == 0 ? "no barriers" : "barriers " + kernel.barriers;
  if (!kernel.needs.empty()) text += fmt::format("; needs: {}", fmt::join(kernel.needs, ", "));
  return fmt::format("{}: {}\n", style.paint(Ink::strong, printable(kernel.name)), printable(text));
}

Ink ink_of(DeviceVerdict verdict) {
  if (verdict == DeviceVerdict::passes) return Ink::note;
  return verdict >= DeviceVerdict::fails ? Ink::error : Ink::warning;
}

std::string explanation(const DeviceRow& row) {
  if (row.outcomes.empty() || row.verdict == DeviceVerdict::passes) return row.why;
  // The pattern of a row takes a result that differs for a warning.
  const std::string when =
      row.verdict == DeviceVerdict::differs ? row.pattern.substr(row.pattern.find(' ') + 1) : row.pattern;
  return fmt::format("{}; for {}: {}", when, describe(row.point), row.why);
}

/// A device has one line for all the subgroup sizes that fare alike.
std::string render_devices(const std::vector<DeviceRow>& rows, Style style) {
  constexpr std::size_t lanes_width = 11;
  constexpr std::size_t verdict_width = 11;
  std::size_t name_width = 8;
  for (const DeviceRow& row : rows) name_width = std::max(name_width, row.device.size() + 2);

  std::string text = style.paint(Ink::strong, fmt::format("{:<{}}{:<{}}{:<{}}why", "device", name_width,
                                                          "lanes", lanes_width, "result", verdict_width)) +
                     "\n";
  const auto fate = [](const DeviceRow& row) {
    return std::tie(row.device, row.verdict, row.why, row.outcomes);
  };
  for (auto row = rows.begin(); row != rows.end();) {
    const DeviceRow& first = *row;
    std::vector<std::uint32_t> lanes;
    for (; row != rows.end() && fate(*row) == fate(first); ++row) lanes.push_back(row->subgroup_size);
    const std::string_view verdict = device_verdict_names.at(static_cast<std::size_t>(first.verdict));
    text += fmt::format("{:<{}}{:<{}}{}", printable(first.device), name_width,
                        fmt::format("{}", fmt::join(lanes, ", ")), lanes_width,
                        style.paint(ink_of(first.verdict), verdict));
    if (const std::string why = explanation(first); !why.empty())
      text += std::string(verdict_width - verdict.size(), ' ') +
              wrap(why, name_width + lanes_width + verdict_width);
    text += "\n";
  }
  return text + "\n";
}

std::string render_sweep(const SweepReport& sweep, Style style) {
  const auto count = [&](Outcome outcome) {
    return static_cast<std::uint64_t>(std::ranges::count(sweep.outcomes, outcome));
  };
  std::vector<std::string> counts;
  for (const auto& [outcome, word] : {std::pair{Outcome::failed, "failed"},
                                      {Outcome::warned, "warned"},
                                      {Outcome::passed, "passed"},
                                      {Outcome::unchecked, "not fully checked"},
                                      {Outcome::not_run, "not run"}})
    if (count(outcome) != 0) counts.push_back(fmt::format("{} {}", count(outcome), word));

  std::string text =
      fmt::format("{}: {}\n  {}: {}\n", style.paint(Ink::strong, "sweep"), printable(sweep.pattern),
                  counted(sweep.outcomes.size(), "value"), fmt::join(counts, ", "));
  if (sweep.shard.count > 1) {
    text += fmt::format("  this is shard {} of {}; `gridsan merge` gives the pattern of the whole\n",
                        sweep.shard.number, sweep.shard.count);
  }
  if (!sweep.reproduce.empty()) {
    text += printable(fmt::format("  smallest that {}, {}: {}\n",
                                  subject_of(sweep) == Outcome::failed ? "fails" : "warns",
                                  describe(sweep.smallest), sweep.reproduce));
  }
  return text + "\n";
}

std::string render_totals(const Report& report, Style style) {
  const Results& results = report.results;
  const std::uint64_t errors = results.count(Severity::error);
  const std::uint64_t warnings = results.count(Severity::warning);
  std::string text = errors == 0 ? "no errors" : style.paint(Ink::error, counted(errors, "error"));
  if (warnings != 0) text += " and " + style.paint(Ink::warning, counted(warnings, "warning"));
  if (results.launches != 0)
    text += " in " + counted(results.launches, "launch");
  else if (report.kernels.empty())
    text += "; no kernel was launched";
  if (!report.suppressed.empty()) text += fmt::format("; {} suppressed", report.suppressed.size());
  if (!results.is_all_checked()) text += "; " + style.paint(Ink::warning, "not everything was checked");
  return fmt::format("{}: {}\n", style.paint(Ink::strong, "gridsan"), text);
}

}  // namespace

std::string render_summary(const Report& report, Style style) {
  std::string text;
  for (const KernelVerdict& kernel : report.kernels) text += render_kernel(kernel, style);
  if (!report.kernels.empty())
    text +=
        "gridsan: `check` does not search global memory; `launch` and `run` find overruns and races there\n";
  if (!report.devices.empty()) text += render_devices(report.devices, style);
  if (report.sweep) text += render_sweep(*report.sweep, style);
  for (const std::string& entry : report.unused_suppressions)
    text += fmt::format("gridsan: this suppression matched nothing: {}\n", printable(entry));
  return text + render_totals(report, style);
}

}  // namespace gridsan
