#include "findings/checks.hpp"

#include <fmt/core.h>

#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

CheckSet every_optional_check(bool on) {
  CheckSet checks;
  for (const KindInfo& entry : kind_table) checks.set(entry.kind, on || entry.enabled == Enabled::always);
  return checks;
}

Kind check_named(std::string_view name) {
  if (const std::optional<Kind> kind = kind_named(name)) return *kind;
  std::string known;
  for (const KindInfo& entry : kind_table)
    if (entry.enabled != Enabled::always) known += fmt::format("{}, ", entry.name);
  throw InputError(fmt::format("no check is named `{}`\nchoose from: {}or none, default, all", name, known));
}

void apply(std::string_view item, bool is_first, CheckSet& checks) {
  const bool off = item.starts_with('-');
  const bool has_sign = off || item.starts_with('+');
  const Kind kind = check_named(item.substr(has_sign ? 1 : 0));
  if (off && info(kind).enabled == Enabled::always) {
    throw InputError(fmt::format("`{}` cannot be turned off: it tells that a launch did not run to its end",
                                 info(kind).name));
  }
  if (is_first && !has_sign) checks = every_optional_check(false);
  checks.set(kind, !off);
}

}  // namespace

std::optional<Kind> kind_named(std::string_view name) {
  for (const KindInfo& entry : kind_table)
    if (entry.name == name) return entry.kind;
  return std::nullopt;
}

std::string_view meaning_of(Kind kind) {
  using enum Kind;
  switch (kind) {
    case out_of_bounds: return "An access lies outside the object that its pointer came from.";
    case use_after_free: return "Memory is used or freed after it was freed, or is freed while in use.";
    case invalid_access: return "An access goes through a pointer that cannot be used there, or in that way.";
    case misaligned_access: return "An access is not aligned as its type requires.";
    case uninitialized: return "A value that was never written affects the result.";
    case data_race: return "Nothing orders two accesses to the same bytes, of which one is a write.";
    case barrier_divergence: return "The threads of a group do not all reach the same barrier.";
    case subgroup_misuse: return "A subgroup operation has a wrong mask, or reads a lane that took no part.";
    case hang: return "A launch or a wait cannot end, or did not within the time limit.";
    case invalid_launch: return "The API or the device forbids the geometry or the resources of a launch.";
    case api_misuse: return "The API forbids a call.";
    case index_overflow: return "A thread's id does not fit the type that receives it.";
    case assertion: return "An assertion fails, or a kernel traps.";
    case division_by_zero: return "The result of an integer division by zero is used.";
    case incomplete_coverage: return "A launch has too few threads to write all of an output.";
    case driver_hazard: return "A known driver gets this launch or this access wrong.";
    case leak: return "Device memory is never freed.";
    case unsupported: return "Something could not be run or checked.";
  }
  return {};
}

CheckSet parse_checks(std::string_view list) {
  CheckSet checks;
  bool is_first = true;
  for (const std::string_view piece : split(list, ',')) {
    const std::string_view item = trim(piece);
    if (item == "default") {
      checks = CheckSet{};
    } else if (item == "none" || item == "all") {
      checks = every_optional_check(item == "all");
    } else {
      apply(item, is_first, checks);
    }
    is_first = false;
  }
  return checks;
}

std::string format_checks(CheckSet checks) {
  if (checks == every_optional_check(false)) return "none";
  std::string list;
  for (const KindInfo& entry : kind_table) {
    if (checks.has(entry.kind) == CheckSet{}.has(entry.kind) || entry.enabled == Enabled::always) continue;
    list += fmt::format("{}{}{}", list.empty() ? "" : ",", checks.has(entry.kind) ? '+' : '-', entry.name);
  }
  return list.empty() ? "default" : list;
}

}  // namespace gridsan
