#include "runtime/command_race.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gridsan {
namespace {

/// The line in the kernel where that is known, and otherwise the host's call.
std::optional<Location> place_of(const CommandAccess& access, std::uint32_t site) {
  if (access.exact && access.locate)
    if (std::optional<Location> place = access.locate(site)) return place;
  return access.submission->caller ? access.submission->caller() : std::nullopt;
}

std::string actor(const CommandAccess& access) {
  return access.kernel.empty() ? fmt::format("`{}`", access.submission->name)
                               : fmt::format("kernel `{}`", access.kernel);
}

std::string action(const CommandAccess& access) {
  if (!access.exact) return access.writes ? "may write" : "may read";
  if (access.atomic) return access.writes ? "atomically writes" : "atomically reads";
  return access.writes ? "writes" : "reads";
}

std::string side_identity(const CommandAccess& access, std::uint32_t site) {
  const Location place = place_of(access, site).value_or(Location{});
  return fmt::format("{} {}:{}", actor(access), place.file, place.line);
}

std::string memory_name(const CommandConflict& conflict) {
  const std::string& name = conflict.later->name.empty() ? conflict.earlier->name : conflict.later->name;
  return name.empty() ? "a buffer" : fmt::format("`{}`", name);
}

std::string first_run(const CommandConflict& conflict) {
  return conflict.end - conflict.begin == 1 ? fmt::format("byte {}", conflict.begin)
                                            : fmt::format("bytes {} to {}", conflict.begin, conflict.end - 1);
}

std::string shared_bytes(const CommandConflict& conflict) {
  const std::uint64_t more = conflict.bytes - (conflict.end - conflict.begin);
  std::string note =
      fmt::format("both touch {}{} of an allocation of {} bytes", first_run(conflict),
                  more == 0 ? "" : fmt::format(", and {} more,", more), conflict.storage->size());
  const std::string& other_name = conflict.earlier->name;
  if (!other_name.empty() && !conflict.later->name.empty() && other_name != conflict.later->name)
    note += fmt::format(", which {} calls `{}`", actor(*conflict.earlier), other_name);
  return note;
}

/// Whether the API has an explanation of its own for a race between the two.
bool share_an_ordered_queue(const Submission& earlier, const Submission& later, const ApiRules& api) {
  return earlier.queue == later.queue && !api.unordered_in_queue.empty();
}

std::string why_unordered(const Submission& earlier, const Submission& later, const ApiRules& api) {
  if (share_an_ordered_queue(earlier, later, api)) return std::string(api.unordered_in_queue);
  const std::string queues =
      earlier.queue == later.queue
          ? fmt::format("the commands are in queue {}, which runs out of order, with no barrier between them",
                        later.queue)
          : fmt::format("the commands are in different {}s, {} and {}", api.queue, earlier.queue,
                        later.queue);
  return queues + "; no event leads from one to the other, and the host did not wait in between";
}

void describe_race(const CommandConflict& conflict, const ApiRules& api, Finding& finding) {
  const CommandAccess& earlier = *conflict.earlier;
  const CommandAccess& later = *conflict.later;
  finding.message = fmt::format("{} {} bytes of {} that {} {}, and nothing orders the two commands",
                                actor(later), action(later), memory_name(conflict),
                                actor(earlier) == actor(later) ? "another " + actor(earlier) : actor(earlier),
                                action(earlier));
  finding.label = fmt::format("{} {} {}", actor(later), action(later), first_run(conflict));
  finding.notes = {shared_bytes(conflict), why_unordered(*earlier.submission, *later.submission, api)};
  finding.notes.emplace_back(conflict.same_values
                                 ? "both wrote the same values, so the order made no difference in this run"
                                 : "a device may run the two in either order, or at the same time");
  finding.help =
      share_an_ordered_queue(*earlier.submission, *later.submission, api)
          ? std::string(api.orders_in_queue)
          : fmt::format("make one command wait for the other's event, or put both in one in-order {}",
                        api.queue);
}

void describe_doubt(const CommandConflict& conflict, const ApiRules& api, Finding& finding) {
  const CommandAccess& unknown = conflict.earlier->exact ? *conflict.later : *conflict.earlier;
  finding.message = fmt::format("cannot tell whether {} races with {} on {}", actor(*conflict.later),
                                actor(*conflict.earlier), memory_name(conflict));
  finding.label = fmt::format("{} {} it", actor(*conflict.later), action(*conflict.later));
  finding.notes = {
      why_unordered(*conflict.earlier->submission, *conflict.later->submission, api),
      fmt::format(
          "the bytes that {} touched were not recorded; launches record them only once a program has a "
          "second {}, or one that runs out of order",
          actor(unknown), api.queue)};
  finding.help = fmt::format(
      "create all {}s before the first launch, or make one command wait for the other's event", api.queue);
}

}  // namespace

std::string identity_of(const CommandConflict& conflict) {
  const std::string one = side_identity(*conflict.earlier, conflict.earlier_site);
  const std::string other = side_identity(*conflict.later, conflict.later_site);
  return fmt::format("commands: {}, {}", std::min(one, other), std::max(one, other));
}

Severity severity_of(const CommandConflict& conflict) {
  if (!conflict.earlier->exact || !conflict.later->exact) return Severity::note;
  return conflict.same_values ? Severity::warning : Severity::error;
}

Finding describe_conflict(const CommandConflict& conflict, const LazyLocation& created, const ApiRules& api) {
  const CommandAccess& earlier = *conflict.earlier;
  const CommandAccess& later = *conflict.later;
  const bool is_certain = earlier.exact && later.exact;
  Finding finding{.kind = is_certain ? Kind::data_race : Kind::unsupported,
                  .severity = severity_of(conflict),
                  .location = place_of(later, conflict.later_site),
                  // Findings merge by kernel too, so this must not depend on which ran first.
                  .kernel = std::max(earlier.kernel, later.kernel),
                  .identity = identity_of(conflict)};
  if (is_certain)
    describe_race(conflict, api, finding);
  else
    describe_doubt(conflict, api, finding);
  finding.relate([&] { return place_of(earlier, conflict.earlier_site); },
                 fmt::format("{} {} {} here", actor(earlier), action(earlier), is_certain ? "them" : "it"));
  for (const CommandAccess* side : {&earlier, &later}) {
    if (!side->exact || !side->locate) continue;
    std::string launched = actor(*side) + " was launched here";
    if (!share_an_ordered_queue(*earlier.submission, *later.submission, api))
      launched += fmt::format(", in {} {}", api.queue, side->submission->queue);
    finding.relate(side->submission->caller, std::move(launched));
  }
  finding.relate(created, "allocated here");
  return finding;
}

Finding describe_early_free(const MemoryObject& object, const LazyLocation& freed, const CommandAccess& user,
                            const ApiRules& api) {
  Finding finding{
      .kind = Kind::use_after_free,
      .message = fmt::format("memory is freed while {} may still be using it", actor(user)),
      .location = freed ? freed() : std::nullopt,
      .label = "freed here",
      .notes = {"this call does not wait, and nothing else has waited for that command"},
      .help = fmt::format("wait for the command's event, or for its whole {}, before the free", api.queue),
      .kernel = user.kernel};
  finding.relate(user.submission->caller, fmt::format("{} was submitted here", actor(user)));
  finding.relate(object.created, "allocated here");
  return finding;
}

}  // namespace gridsan
