#include "explain/prose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/access_cost.hpp"
#include "profiles/vocabulary.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

std::string joined(const Dim3& size, std::uint32_t dimensions, std::string_view separator) {
  return fmt::format("{}", fmt::join(std::span(size).first(dimensions), separator));
}

Dim3 groups_of(const LaunchShape& shape) {
  return Geometry{.threads = shape.threads, .group_size = *shape.group_size}.groups();
}

bool has_whole_groups(const LaunchShape& shape) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t side = shape.group_size ? shape.group_size->at(axis) : 0;
    if (side == 0 || shape.threads.at(axis) % side != 0) return false;
  }
  return true;
}

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::string describe_edge(const Split& split, const ApiRules& api, bool is_valid) {
  const Geometry& geometry = split.geometry;
  const std::string last = fmt::format("{} {} of its {} {}s", is_valid ? "has" : "would have",
                                       size_words(split.last_group, geometry.dimensions),
                                       size_words(geometry.group_size, geometry.dimensions), api.thread);
  std::string edge = split.short_groups == 1 ? fmt::format("The last {} {}.", api.group, last)
                                             : fmt::format("{} at the edge {} short; the last {}.",
                                                           counted(split.short_groups, api.group),
                                                           is_valid ? "are" : "would be", last);
  if (!is_valid) return edge;
  return fmt::format(
      "{} The missing {}s do not exist: they need no guard, but what they would have put in {} stays "
      "unwritten.",
      edge, api.thread, api.shared_memory);
}

std::string describe_lanes(const Split& split, const ApiRules& api) {
  if (split.idle_lanes == 0) return "No lane is idle.";
  const double lanes = static_cast<double>(split.subgroups) * split.subgroup_size;
  std::string text = fmt::format("{} ({}) {} idle, as a {} runs all its lanes even if some have no {}.",
                                 counted(split.idle_lanes, "lane"),
                                 percent_words(static_cast<double>(split.idle_lanes) / lanes),
                                 split.idle_lanes == 1 ? "is" : "are", api.subgroup, api.thread);
  if (volume(split.geometry.group_size) % split.subgroup_size != 0)
    text +=
        fmt::format(" Every {} wastes some: make its size a multiple of {}.", api.group, split.subgroup_size);
  return text;
}

std::string describe_bounds(const Question& question, const Explanation& explanation) {
  const Occupancy& occupancy = explanation.usage->occupancy;
  std::string text = fmt::format("The limit is {}", limit_words(occupancy, question.api));
  for (const Occupancy::Bound& bound : occupancy.bounds) {
    if (bound.groups > occupancy.groups)
      text += fmt::format("; {} would allow {}", resource_words(bound.resource, question.api), bound.groups);
  }
  text += ".";
  if (question.needs.shared_bytes != 0) {
    text += fmt::format(" A {} has {} of {}.", question.api.group, byte_size(question.needs.shared_bytes),
                        question.api.shared_memory);
  }
  if (!explanation.device.unit.registers)
    text += " The profile does not count registers, which may allow fewer.";
  else if (!question.registers)
    text +=
        " Registers may allow fewer: only the vendor's compiler knows them, and --registers takes its "
        "figure.";
  return text;
}

std::string describe_waves(const Split& split, const Usage& usage, const ApiRules& api) {
  if (usage.waves == 1) return fmt::format("All its {}s are resident at once: 1 wave.", api.group);
  const std::string last =
      usage.groups_in_last_wave == usage.occupancy.groups
          ? "all full"
          : fmt::format("the last with {} ({} full)", usage.groups_in_last_wave,
                        percent_words(ratio(usage.groups_in_last_wave, usage.occupancy.groups)));
  return fmt::format("Its {} take {} waves, {}.", counted(split.groups, api.group), usage.waves, last);
}

std::string describe_winner(const Question& question, const Explanation& explanation) {
  const Contest& contest = *explanation.usage->contest;
  const std::string fixed_cost = "a launch has a fixed cost, to submit it and to wait for it";
  switch (contest.winner) {
    case Contest::Winner::cpu:
      return fmt::format(
          "The CPU wins, unless each {} does a great deal. The launch fills only {} of the device, so "
          "neither has many steps to take. But {}, which so little work cannot repay, while the CPU starts "
          "at once.",
          question.api.thread, percent_words(explanation.usage->share()), fixed_cost);
    case Contest::Winner::device:
      return fmt::format(
          "The CPU loses: it takes {:.0f} times as many steps, which its faster clock cannot make up. And "
          "though {}, that is now spread over {}. A kernel that only moves data gains less, as memory sets "
          "its "
          "pace.",
          ratio(contest.cpu_steps, contest.device_steps), fixed_cost,
          counted(volume(explanation.split->geometry.threads), question.api.thread));
    default:
      return fmt::format("The device has no clear lead: the CPU has the faster clock, and {}. Measure both.",
                         fixed_cost);
  }
}

std::string runs_words(const ElementRuns& elements, std::uint64_t all, std::string_view what) {
  if (elements.count == all) return fmt::format("all {}", what);
  constexpr std::size_t most_shown = 3;
  Sentences runs;
  for (const auto [first, last] : std::span(elements.runs).first(std::min(elements.runs.size(), most_shown)))
    runs.push_back(first == last ? std::to_string(first) : fmt::format("{}..{}", first, last));
  return fmt::format("{} {} ({}{})", elements.count, what, fmt::join(runs, ", "),
                     elements.runs.size() > most_shown ? ", ..." : "");
}

}  // namespace

std::string size_words(const Dim3& size, std::uint32_t dimensions) { return joined(size, dimensions, " x "); }

std::string percent_words(double share) {
  if (share > 0 && share < 0.0005) return "under 0.1%";
  return fmt::format("{:.{}f}%", 100 * share,
                     (share > 0 && share < 0.0995) || (share > 0.99 && share < 1) ? 1 : 0);
}

std::string call_words(const LaunchShape& shape, const ApiRules& api) {
  const auto list = [&](const Dim3& size) {
    return joined(as_written(size, shape.dimensions, api), api.key == metal_rules.key ? 3 : shape.dimensions,
                  ", ");
  };
  const std::string threads = list(shape.threads);
  if (!shape.group_size) {
    if (api.key == sycl_rules.key) return fmt::format("range<{}>({})", shape.dimensions, threads);
    return api.key == opencl_rules.key ? fmt::format("global size {{{}}}, local size NULL", threads)
                                       : fmt::format("a {} of ({}) threads", api.grid, threads);
  }
  const std::string group = list(*shape.group_size);
  if (api.key == sycl_rules.key)
    return fmt::format("nd_range<{}>({{{}}}, {{{}}})", shape.dimensions, threads, group);
  if (api.key == opencl_rules.key)
    return fmt::format("global size {{{}}}, local size {{{}}}", threads, group);
  if (api.key == metal_rules.key) {
    const bool by_groups = !shape.counts_threads && has_whole_groups(shape);
    return fmt::format("dispatchThread{}s({}), threadsPerThreadgroup({})", by_groups ? "group" : "",
                       by_groups ? list(groups_of(shape)) : threads, group);
  }
  return has_whole_groups(shape) ? fmt::format("gridDim({}), blockDim({})", list(groups_of(shape)), group)
                                 : fmt::format("({}) threads, blockDim({})", threads, group);
}

std::string option_words(const LaunchShape& shape, const ApiRules& api) {
  const bool by_groups = !shape.counts_threads && (api.key == cuda_rules.key || api.key == metal_rules.key);
  return fmt::format("--{} {} --group-size {}", by_groups ? "groups" : "threads",
                     joined(by_groups ? groups_of(shape) : shape.threads, shape.dimensions, ","),
                     joined(*shape.group_size, shape.dimensions, ","));
}

std::string change_words(const Question& question, const LaunchShape& other) {
  const std::uint64_t asked = volume(question.shape.threads);
  const std::uint64_t given = volume(other.threads);
  const std::string_view thread = question.api.thread;
  const std::string lead = other.dimensions < question.shape.dimensions ? "in one dimension, " : "";
  if (given > asked)
    return fmt::format("{}{} too many: guard them, or pad the data", lead, counted(given - asked, thread));
  if (given < asked)
    return fmt::format("{}{} too few: do the rest apart", lead, counted(asked - given, thread));
  return fmt::format("{}the same {}s", lead, thread);
}

std::string resource_words(Occupancy::Resource resource, const ApiRules& api) {
  switch (resource) {
    case Occupancy::Resource::groups: return fmt::format("{} slots", api.group);
    case Occupancy::Resource::threads: return fmt::format("{} slots", api.thread);
    case Occupancy::Resource::shared_memory: return std::string(api.shared_memory);
    default: return "registers";
  }
}

std::string limit_words(const Occupancy& occupancy, const ApiRules& api) {
  Sentences limits;
  for (const Occupancy::Bound& bound : occupancy.bounds)
    if (bound.groups <= occupancy.groups) limits.push_back(resource_words(bound.resource, api));
  return fmt::format("{}", fmt::join(limits, " and "));
}

Sentences describe_split(const Question& question, const Explanation& explanation) {
  const ApiRules& api = question.api;
  const Split& split = *explanation.split;
  const Geometry& geometry = split.geometry;
  const auto amount = [&](const Dim3& size, std::string_view noun) {
    return geometry.dimensions == 1
               ? counted(size[0], noun)
               : fmt::format("{} = {}", size_words(size, geometry.dimensions), counted(volume(size), noun));
  };
  Sentences sentences{
      fmt::format("The {} of {} is cut into {} of {}. A full {} runs as {} of {} lanes; there {} {} in all.",
                  api.grid, amount(geometry.threads, api.thread), amount(geometry.groups(), api.group),
                  size_words(geometry.group_size, geometry.dimensions), api.group,
                  counted(divide_rounding_up(volume(geometry.group_size), split.subgroup_size), api.subgroup),
                  split.subgroup_size, split.subgroups == 1 ? "is" : "are", split.subgroups)};
  if (!question.shape.group_size)
    sentences.push_back(fmt::format(
        "No {} size was given, so gridsan has chosen one; a driver may choose another.", api.group));
  if (const auto& sizes = explanation.device.subgroup_sizes;
      sizes.size() > 1 && !question.kernel.required_subgroup_size)
    sentences.push_back(fmt::format("This device's compiler chooses among {}s of {} lanes.", api.subgroup,
                                    fmt::join(sizes, ", ")));
  if (split.short_groups != 0) sentences.push_back(describe_edge(split, api, !explanation.refusal));
  sentences.push_back(describe_lanes(split, api));
  return sentences;
}

Sentences describe_residency(const Question& question, const Explanation& explanation) {
  const ApiRules& api = question.api;
  const DeviceProfile& device = explanation.device;
  const Usage& usage = *explanation.usage;
  const std::uint64_t held = usage.occupancy.groups;
  const std::string units = counted(device.compute_units, device.unit.name);
  const std::string each = held % device.compute_units == 0
                               ? fmt::format(", {} on each of its {}", held / device.compute_units, units)
                               : "";
  Sentences sentences{
      fmt::format("{} holds {} of this size at once{}: {}. {}", device.name, counted(held, api.group), each,
                  counted(held * volume(explanation.split->geometry.group_size), api.thread),
                  describe_bounds(question, explanation)),
      fmt::format("The launch uses {} of the {}, and {} of the room for {} {}s. {}", usage.units, units,
                  percent_words(usage.share()), usage.room, api.thread,
                  describe_waves(*explanation.split, usage, api))};
  if (usage.is_estimate) {
    sentences.push_back(fmt::format(
        "These are estimates: they rest on figures that `gridsan devices {}` marks as unconfirmed.",
        device.name));
  }
  return sentences;
}

Sentences describe_contest(const Question& question, const Explanation& explanation) {
  const Contest& contest = *explanation.usage->contest;
  const std::uint32_t alus = *explanation.device.fp32_alus;
  return {
      fmt::format("At most {} of the {} ALUs ({}) have work. One operation for every {} takes the device {}, "
                  "and a typical CPU ({} cores, {} SIMD lanes in all) {}.",
                  contest.busy_alus, alus, percent_words(ratio(contest.busy_alus, alus)), question.api.thread,
                  counted(contest.device_steps, "step"), cpu_cores, cpu_lanes,
                  counted(contest.cpu_steps, "step")),
      describe_winner(question, explanation)};
}

Sentences describe_gaps(const Question& question, const Explanation& explanation,
                        const Measurement& measurement) {
  Sentences sentences;
  if (!measurement.is_complete) {
    sentences.emplace_back("The launch was cut short, so this covers only what ran.");
  } else if (measurement.tallied_groups < explanation.split->groups) {
    sentences.push_back(fmt::format(
        "Lanes, branches and accesses are counted in a sample of {} of the {}, with the first and the "
        "last. Elements are counted in all.",
        measurement.tallied_groups, counted(explanation.split->groups, question.api.group)));
  }
  if (measurement.has_cut_loops)
    sentences.emplace_back(
        "Of a very long loop, lanes, branches and accesses are counted in the first laps only.");
  return sentences;
}

std::string describe_coverage(const Coverage& coverage) {
  Sentences parts;
  for (const auto& [elements, what] :
       {std::pair(&coverage.read, "read"), std::pair(&coverage.written, "written"),
        std::pair(&coverage.untouched, "untouched")})
    if (elements->count != 0) parts.push_back(runs_words(*elements, coverage.elements, what));
  const Tiling& tiling = coverage.tiling;
  const std::string size = tiling.height > 1 ? fmt::format("{} x {} texels", tiling.width, tiling.height)
                                             : counted(coverage.elements, "element");
  return parts.empty() ? size : fmt::format("{}: {}", size, fmt::join(parts, ", "));
}

std::string describe_tally(const SiteTally& tally, const Question& question, const DeviceProfile& device) {
  const std::string often =
      fmt::format("in {} of {} run{}", tally.bad_passes, tally.passes, tally.passes == 1 ? "" : "s");
  if (tally.topic == SiteTally::Topic::branch)
    return fmt::format("the branch splits a {} {}", question.api.subgroup, often);
  std::string_view access = tally.kind == SiteKind::load ? "read of" : "write to";
  if (tally.kind == SiteKind::atomic) access = "atomic on";
  const double cost = ratio(tally.cost, tally.passes);
  const double least = ratio(tally.least_cost, tally.passes);
  if (tally.topic == SiteTally::Topic::shared_access) {
    return fmt::format(
        "the {} {} has bank conflicts {}: on average {:.3g} turns at the {} banks, where {:.3g} would do",
        access, tally.object, often, cost, banks_of(device), least);
  }
  return fmt::format(
      "the {} {} is uncoalesced {}: on average {:.3g} segments of {} bytes, where {:.3g} would do", access,
      tally.object, often, cost, segment_bytes_of(device), least);
}

}  // namespace gridsan
