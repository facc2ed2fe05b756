#include "engine/describe_race.hpp"

#include <algorithm>

#include "engine/describe.hpp"

namespace gridsan {
namespace {

struct Party {
  std::uint64_t group;
  std::uint32_t thread;
  AccessKind kind;
  const Site& site;
};

std::string party_words(const Launch& launch, const Party& party, bool with_group) {
  const ThreadId id = thread_id(launch, party.group, party.thread);
  const std::string who = is_copier(party.thread) ? "the copy" : "thread " + position_words(launch, id.local);
  return with_group ? fmt::format("{} of group {}", who, position_words(launch, id.group)) : who;
}

std::string_view verb_of(AccessKind kind) {
  constexpr std::array<std::string_view, 4> verbs{"reads it", "writes it", "reads it atomically",
                                                  "updates it atomically"};
  return verbs.at(static_cast<std::size_t>(kind));
}

Picture::Side side_of(const Launch& launch, const Party& party) {
  return {.thread = thread_id(launch, party.group, party.thread),
          .who = party_words(launch, party, true),
          .what = std::string(verb_of(party.kind)),
          .location = launch.request().locate(party.site.position).value_or(Location{})};
}

/// Without loops, a barrier can be between two accesses only if it is not above both.
bool may_be_between(const Site& barrier, const Party& earlier, const Party& later) {
  const auto is_above = [&](const Party& party) {
    return barrier.callers.empty() && party.site.callers.empty() && barrier.position < party.site.position;
  };
  return barrier.loop != 0 || !is_above(earlier) || !is_above(later);
}

std::string help_without_barrier(const ApiRules& api, std::string_view barrier, const Party& earlier,
                                 const Party& later) {
  if (earlier.site.position.line != later.site.position.line || is_copier(later.thread))
    return fmt::format("put `{}` between the two accesses", barrier);
  if (earlier.kind == later.kind) {
    return fmt::format("give each thread its own element, let only one write, or use an atomic such as `{}`",
                       api.atomic_example);
  }
  return fmt::format(
      "give each thread its own element, use an atomic such as `{}`, or put `{}` between the read and the "
      "write",
      api.atomic_example, barrier);
}

void explain_within_group(Finding& finding, const Actor& actor, Domain domain, const Party& earlier,
                          const Party& later) {
  const ApiRules& api = actor.launch().engine().api();
  const std::array memories{api.shared_memory, std::string_view("global memory"), std::string_view("images")};
  const std::array barriers{api.barrier_for_shared, api.barrier_for_global, api.barrier_for_images};
  const std::string_view memory = memories.at(static_cast<std::size_t>(domain));
  const std::string_view barrier = barriers.at(static_cast<std::size_t>(domain));

  if (is_copier(earlier.thread)) {
    finding.notes.emplace_back(
        "the copy may still be under way: only waiting for its event ends it, and a barrier does not");
    finding.help = "wait for the copy's event first";
    return;
  }
  const SiteId passed = actor.group.barrier_that_left_out(domain);
  if (passed != 0 && may_be_between(actor.launch().site(passed), earlier, later)) {
    relate(finding, actor.launch(), actor.launch().site(passed).position,
           fmt::format("this barrier does not order {}", memory));
    finding.notes.emplace_back("a barrier orders only the memory that its flags name");
    finding.help = fmt::format("add {} to the barrier's flags, as in `{}`", memory, barrier);
  } else {
    finding.notes.push_back(fmt::format("no barrier that orders {} comes between them", memory));
    finding.help = help_without_barrier(api, barrier, earlier, later);
  }
  const std::uint32_t lanes = actor.group.subgroup_size();
  finding.notes.emplace_back(
      earlier.thread / lanes == later.thread / lanes
          ? "the two share a subgroup here, so this can pass on a device that runs lanes in step, and fail "
            "on the next"
          : "a device runs them in either order, so the result can change from run to run");
}

void explain(Finding& finding, const Actor& actor, Domain domain, const Party& earlier, const Party& later) {
  if (is_atomic(earlier.kind) && is_atomic(later.kind)) {
    finding.notes.emplace_back("both are atomic, but in a scope that does not cover both threads");
    finding.help = "widen the scope of both atomics";
    return;
  }
  if (earlier.group == later.group) {
    explain_within_group(finding, actor, domain, earlier, later);
  } else {
    finding.notes.emplace_back(
        "the threads are of two groups, which no barrier orders, and no release and acquire of device scope "
        "comes between them; a device runs groups in any order, or at once");
    finding.help = fmt::format(
        "give each group its own elements, use an atomic such as `{}`, or do the second access in a later "
        "launch",
        actor.launch().engine().api().atomic_example);
  }
  if (is_atomic(earlier.kind) || is_atomic(later.kind)) {
    finding.notes.emplace_back("an atomic protects only against other atomics, and one of these is plain");
    finding.help = "make the plain access atomic too (adding 0 is an atomic read); or " + finding.help;
  }
}

}  // namespace

Finding describe_race(const Actor& actor, const Race& race) {
  const Launch& launch = actor.launch();
  const Object& object = race.access.object;
  const bool is_own = actor.group.ordering().is_own(object.domain(), race.earlier);
  const Party earlier{is_own ? actor.group.index() : launch.group_of(race.earlier.tick()),
                      race.earlier.thread(), race.earlier_kind, launch.site(race.earlier.site())};
  const Party later{actor.group.index(), actor.thread, race.access.kind, actor.site};

  std::string_view pair =
      writes(earlier.kind) && writes(later.kind) ? "two writes to" : "a write and a read of";
  if (race.excuse == Race::Excuse::same_value) pair = "two writes of the same value to";
  Finding finding =
      finding_at(actor, Kind::data_race,
                 fmt::format("nothing orders {} {}", pair, element_words(launch, object, race.offset)));
  if (race.excuse != Race::Excuse::none) finding.severity = Severity::warning;
  finding.label = fmt::format("{} {}", party_words(launch, later, !is_own), verb_of(later.kind));
  const std::size_t first_own = finding.related.size();
  relate(finding, launch, earlier.site.position,
         fmt::format("{} {}", party_words(launch, earlier, !is_own), verb_of(earlier.kind)));
  std::ranges::rotate(finding.related, finding.related.begin() + first_own);
  if (earlier.site.callers != later.site.callers)
    for (const SourcePosition& caller : earlier.site.callers)
      relate(finding, launch, caller, "the earlier access is called from here");

  own_picture(finding).race = {.element = element_words(launch, object, race.offset),
                               .sides = {side_of(launch, earlier), side_of(launch, later)}};
  explain(finding, actor, object.domain(), earlier, later);
  if (race.excuse == Race::Excuse::volatile_pair)
    finding.notes.emplace_back(
        "`volatile` keeps the compiler from caching the value, which is often enough, but does not make it "
        "atomic");

  if (race.excuse == Race::Excuse::lockstep)
    finding.notes.push_back(
        fmt::format("`{}` promises that these lanes run in step, which later devices do not",
                    launch.engine().device().name));

  finding.subject = subject_of(object, race.offset);
  std::array lines{line_of(earlier.site.position), line_of(later.site.position)};
  std::ranges::sort(lines);
  finding.identity = fmt::format("{} {} {}", lines[0], lines[1], name_of(object));
  return finding;
}

Finding describe_forgotten_accesses(const Actor& actor) {
  Finding finding = finding_at(
      actor, Kind::unsupported,
      "the launch makes too many unordered accesses to remember, so some races may have been missed");
  finding.help = "check a smaller launch";
  return finding;
}

}  // namespace gridsan
