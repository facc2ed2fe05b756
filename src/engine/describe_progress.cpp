#include "engine/describe_progress.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "engine/describe.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

using Threads = std::vector<std::uint32_t>;

constexpr std::size_t most_places = 6;
constexpr std::size_t most_stands = 16;

/// The threads in [first, end), by the sites where they are. Those at exactly `apart` are left out.
std::map<SiteId, Threads> whereabouts(const Group& group, std::uint32_t first, std::uint32_t end,
                                      Stop apart) {
  std::map<SiteId, Threads> sites;
  for (std::uint32_t thread = first; thread < end; ++thread)
    if (group.stops[thread] != apart) sites[group.stops[thread].site()].push_back(thread);
  return sites;
}

Threads threads_at(const Group& group, std::uint32_t first, std::uint32_t end, Stop stop) {
  Threads threads;
  for (std::uint32_t thread = first; thread < end; ++thread)
    if (group.stops[thread] == stop) threads.push_back(thread);
  return threads;
}

std::string waiting_words(const Threads& threads) {
  return threads_words(threads) + (threads.size() == 1 ? " waits here" : " wait here");
}

/// For threads that are at `site`, and not at `stop`.
std::string whereabouts_words(const Group& group, SiteId site, const Threads& threads, Stop stop) {
  if (group.launch().site(site).kind == SiteKind::exit)
    return threads_words(threads) + " turned off here, and left the kernel";
  if (site != stop.site()) return waiting_words(threads);
  return waiting_words(threads) + (group.stops[threads.front()].laps() != stop.laps()
                                       ? ", in another iteration"
                                       : ", with other flags");
}

/// Says where the threads that are not at `stop` are.
void relate_others(Finding& finding, const Group& group, const std::map<SiteId, Threads>& others, Stop stop) {
  const std::size_t first_own = finding.related.size();
  for (const auto& [id, threads] : others) {
    if (finding.related.size() - first_own >= most_places) break;
    const Site& site = group.launch().site(id);
    relate(finding, group.launch(), site.position, whereabouts_words(group, id, threads, stop));
    if (id == stop.site()) continue;
    for (const SourcePosition& caller : site.callers)
      relate(finding, group.launch(), caller, threads_words(threads) + " came through this call");
  }
  std::ranges::rotate(finding.related, finding.related.begin() + first_own);
}

/// Draws `here`, which are at `stop`, against the places of the others, in the order of the source.
void draw_stands(Finding& finding, const Group& group, const Threads& here,
                 const std::map<SiteId, Threads>& others, Stop stop) {
  using Role = Picture::Stand::Role;
  std::vector<Picture::Stand>& stands = own_picture(finding).stands;
  const auto draw = [&](Role role, std::string what, SiteId site, const Threads& threads) {
    const std::optional<Location> place = group.launch().request().locate(group.launch().site(site).position);
    stands.push_back({.role = role, .what = std::move(what), .location = place.value_or(Location{})});
    for (const std::uint32_t thread : threads) add_thread(stands.back().threads, thread);
  };
  draw(Role::here, waiting_words(here), stop.site(), here);
  for (const auto& [site, threads] : others | std::views::take(most_stands)) {
    const bool has_left = group.launch().site(site).kind == SiteKind::exit;
    draw(has_left ? Role::gone : Role::elsewhere, whereabouts_words(group, site, threads, stop), site,
         threads);
  }
  std::ranges::sort(stands, {}, [](const Picture::Stand& stand) {
    return std::tie(stand.location.line, stand.location.column, stand.role);
  });
}

/// Logs a defect whose culprits are the threads in [first, end) that are not at `stop`.
template <class Describe>
void report_missing(Group& group, const DefectKey& key, std::uint32_t first, std::uint32_t end, Stop stop,
                    const Describe& describe) {
  group.report(key, describe, end - first - std::count(group.stops + first, group.stops + end, stop));
  ThreadSet* const culprits = group.worker().defects.threads_of(key, group.index());
  for (std::uint32_t thread = first; culprits != nullptr && thread < end; ++thread)
    if (group.stops[thread] != stop) add_thread(*culprits, thread);
}

Kind kind_of_divergence(const Site& site) {
  return site.kind == SiteKind::collective && !spans_group(site.team) ? Kind::subgroup_misuse
                                                                      : Kind::barrier_divergence;
}

/// Whether a barrier opens without the threads that have left.
bool lets_exits_off(const Group& group) {
  const Engine& engine = group.launch().engine();
  if (!engine.api().tolerates_exited_threads) return false;
  if (engine.device().exited_threads != ExitedThreads::block_by_subgroup)
    return engine.device().exited_threads == ExitedThreads::are_let_off;
  for (std::uint32_t first = 0; first < group.size(); first += group.subgroup_size()) {
    const std::span lanes(group.stops + first, std::min(group.subgroup_size(), group.size() - first));
    if (std::ranges::all_of(
            lanes, [&](Stop lane) { return group.launch().site(lane.site()).kind == SiteKind::exit; }))
      return false;
  }
  return true;
}

/// How the device's barrier counts, and so what becomes of the threads that wait.
std::string counting_words(const Group& group) {
  const DeviceProfile& device = group.launch().engine().device();
  if (device.exited_threads == ExitedThreads::block_by_subgroup) {
    return fmt::format(
        "the barrier of `{}` counts subgroups of {}, against the number that the group started with. {}",
        device.name, group.subgroup_size(),
        lets_exits_off(group)
            ? "Each has a lane that arrives, so it opens; with a whole one gone it would hang"
            : "A whole one has left, so it never opens, and the device hangs");
  }
  if (device.exited_threads == ExitedThreads::block)
    return fmt::format("the barrier of `{}` waits for threads that have left too, so it never opens",
                       device.name);
  return fmt::format(
      "the barrier of `{}` counts {} and discounts those that have ended, so it opens; a device that waits "
      "for all that started hangs here",
      device.name, device.lockstep_lanes ? "subgroups" : "threads");
}

Finding describe_divergence(Group& group, std::uint32_t first, std::uint32_t end, Stop stop) {
  const Threads here = threads_at(group, first, end, stop);
  const std::map<SiteId, Threads> others = whereabouts(group, first, end, stop);
  const Actor actor{group, others.begin()->second.front(), stop.site()};
  const std::size_t team = end - first;
  const std::size_t missing = team - here.size();
  const std::string_view call = actor.site.kind == SiteKind::barrier ? "barrier" : "collective call";
  const std::string_view whole = spans_group(actor.site.team) ? "group" : "subgroup";
  const bool all_left = std::ranges::all_of(
      others, [&](const auto& other) { return group.launch().site(other.first).kind == SiteKind::exit; });
  const bool all_here = others.size() == 1 && others.contains(stop.site());

  std::string message =
      fmt::format("{} of {} threads never reach{} this {}", missing, team, missing == 1 ? "es" : "", call);
  if (!all_left)
    message = fmt::format("only {} of {} threads {} at this {} together", here.size(), team,
                          here.size() == 1 ? "is" : "are", call);
  Finding finding = finding_at(actor, kind_of_divergence(actor.site), message);
  finding.label = waiting_words(here);
  relate_others(finding, group, others, stop);
  draw_stands(finding, group, here, others, stop);

  const std::string rule =
      fmt::format("{} needs the whole {} at a {}", group.launch().engine().api().name, whole, call);
  const bool is_up_to_the_device =
      group.launch().engine().api().tolerates_exited_threads && spans_group(actor.site.team);
  if (all_left) {
    finding.notes.push_back(
        is_up_to_the_device
            ? counting_words(group)
            : fmt::format(
                  "{}. A device that counts {} arrivals hangs here; one that discounts finished threads "
                  "goes on, so this can pass on one GPU and hang another",
                  rule, team));
    finding.help = "keep every thread running to the last barrier, and guard the accesses instead";
  } else {
    finding.notes.push_back(fmt::format(
        "{}: the same one, in the same iteration, with the same flags. A device may hang, or take "
        "one for another and go on with nothing ordered",
        rule));
    if (is_up_to_the_device) {
      finding.notes.push_back(fmt::format(
          "`{}` counts arrivals by {}, and not where they come from, so these barriers open each other",
          group.launch().engine().device().name,
          group.launch().engine().device().lockstep_lanes ? "subgroups" : "threads"));
    }
    finding.help = all_here
                       ? "give every thread the same iterations and flags, and guard the work instead"
                       : "move the call out of the branch, or make the condition the same for every thread";
  }
  return finding;
}

void relate_loops(Finding& finding, const Actor& actor) {
  for (SiteId loop = actor.site.loop; loop != 0; loop = actor.launch().site(loop).loop) {
    const SourcePosition& position = actor.launch().site(loop).position;
    if (position != actor.site.position) relate(finding, actor.launch(), position, "inside this loop");
  }
}

Finding describe_deadlock(const Actor& actor, Residency residency) {
  const Group& group = actor.group;
  const Stop stop = group.stops[actor.thread];
  Finding finding = finding_at(actor, Kind::hang, "nothing can end this loop");
  const Threads here = threads_at(group, 0, group.size(), stop);
  finding.label = waiting_words(here);
  std::map<SiteId, Threads> others = whereabouts(group, 0, group.size(), stop);
  draw_stands(finding, group, here, others, stop);
  std::erase_if(others,
                [&](const auto& other) { return actor.launch().site(other.first).kind == SiteKind::exit; });
  relate_others(finding, group, others, stop);
  relate_loops(finding, actor);
  if (residency.not_started == 0) {
    finding.notes.emplace_back(
        "every thread that has not finished is waiting, and none of them changes anything any more");
    finding.help = "check that some thread can make the condition false, without first waiting for these";
  } else {
    finding.notes.push_back(fmt::format(
        "`{}` holds {} of this launch at once. All of them are waiting, so the other {} can never start",
        actor.launch().engine().device().name, counted(residency.room, "group"), residency.not_started));
    finding.help =
        "do not wait for a group that may not have started: end the kernel here, and go on in a second "
        "launch";
  }
  finding.notes.emplace_back(
      "a device spins here until its driver resets it, and a display that it drives freezes");
  return finding;
}

}  // namespace

void report_divergence(Group& group, std::uint32_t first, std::uint32_t end, Stop stop) {
  if (std::all_of(group.stops + first, group.stops + end, [&](Stop each) { return each == stop; })) return;
  // Once threads have missed each other they are out of step, and what follows is the same defect.
  if (std::exchange(group.has_diverged, true)) return;
  report_missing(group, {stop.site(), kind_of_divergence(group.launch().site(stop.site()))}, first, end, stop,
                 [&] { return describe_divergence(group, first, end, stop); });
}

void report_early_exit(Group& group, Stop stop) {
  if (!lets_exits_off(group)) return report_divergence(group, 0, group.size(), stop);
  if (std::exchange(group.has_reported_exits, true)) return;
  report_missing(group, {stop.site(), Kind::barrier_divergence, 0, nullptr, 2}, 0, group.size(), stop, [&] {
    Finding finding = describe_divergence(group, 0, group.size(), stop);
    finding.severity = Severity::warning;
    return finding;
  });
}

void report_absent_lanes(const Actor& actor, std::uint64_t mask, std::uint32_t absent) {
  actor.group.report({actor.site_id, Kind::subgroup_misuse, 0, nullptr, 2}, [&] {
    const std::uint32_t lane = absent % actor.group.subgroup_size();
    Finding finding = finding_at(
        actor, Kind::subgroup_misuse,
        fmt::format("the mask {:#x} names lane {}, which does not make this call with it", mask, lane));
    relate(finding, actor.launch(), actor.group.site_of(absent).position,
           fmt::format("lane {} waits here", lane));
    finding.notes.emplace_back(
        "a device waits for every lane in the mask that is still running, so it can hang here");
    finding.help = "work the mask out with a ballot before the branch, or move the call out of the branch";
    return finding;
  });
}

void report_unnamed_callers(const Actor& actor, std::uint64_t mask, std::uint32_t count) {
  actor.group.report(
      {actor.site_id, Kind::subgroup_misuse, 0, nullptr, 3},
      [&] {
        Finding finding = finding_at(actor, Kind::subgroup_misuse,
                                     fmt::format("the mask {:#x} leaves out {} that make{} this call", mask,
                                                 counted(count, "lane"), count == 1 ? "s" : ""));
        finding.label = fmt::format("lane {} is one of them", actor.thread % actor.group.subgroup_size());
        finding.notes.emplace_back(
            "the result is undefined: it is often right while the lanes happen to run together");
        finding.help = "set one bit in the mask for each lane that makes the call";
        return finding;
      },
      count);
}

void report_unequal_operands(const Actor& actor, std::uint32_t first) {
  const Kind kind = actor.site.team == gridsan_team_group ? Kind::barrier_divergence : Kind::subgroup_misuse;
  actor.group.report({actor.site_id, kind, 0, nullptr, 1}, [&] {
    Finding finding =
        finding_at(actor, kind, "threads pass different arguments to a call that they must all make alike");
    finding.label = fmt::format("thread {} disagrees with thread {}", actor.thread, first);
    finding.notes.emplace_back("a device may take any one thread's arguments for all, or a mixture");
    finding.help = "work the arguments out from values that are the same for every thread";
    return finding;
  });
}

void report_copy_not_awaited(const Actor& copier) {
  copier.group.report({copier.site_id, Kind::api_misuse}, [&] {
    Finding finding = finding_at(copier, Kind::api_misuse, "the kernel ends without waiting for this copy");
    finding.notes.emplace_back(
        "a device may give the group's memory to the next group while the copy is still under way");
    finding.help = "wait for the copy's event before the kernel ends";
    return finding;
  });
}

void report_deadlock(Group& group, Residency residency) {
  for (const auto& [site, threads] : whereabouts(group, 0, group.size(), {})) {
    if (group.launch().site(site).kind != SiteKind::wait) continue;
    group.report(
        {site, Kind::hang}, [&] { return describe_deadlock({group, threads.front(), site}, residency); },
        threads.size());
  }
}

Finding describe_timeout(const Actor& actor) {
  Finding finding = finding_at(
      actor, Kind::hang,
      fmt::format("a group is still running after {} s", actor.launch().engine().options().timeout_seconds));
  finding.label = "it was here when it was stopped";
  relate_loops(finding, actor);
  finding.notes.emplace_back(
      "a driver resets a GPU that drives a display after a few seconds of this; any other hangs");
  finding.help = "check what ends the loop; if it is only slow, raise `--timeout`";
  return finding;
}

}  // namespace gridsan
