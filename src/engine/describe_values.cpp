#include "engine/describe_values.hpp"

#include <algorithm>

#include "abi/operand_types.hpp"
#include "engine/describe.hpp"

namespace gridsan {
namespace {

Kind kind_from(const Site& source) {
  if (source.kind == SiteKind::division) return Kind::division_by_zero;
  return source.kind == SiteKind::collective ? Kind::subgroup_misuse : Kind::uninitialized;
}

std::string_view use_words(const Site& site) {
  if (site.kind == SiteKind::atomic && site.op == gridsan_op_compare_exchange)
    return "goes into a compare-and-exchange";
  if (site.kind != SiteKind::use) return "is stored to global memory";
  constexpr std::array<std::string_view, 5> words{"decides a branch", "decides a select",
                                                  "decides an address", "is an operand of a builtin",
                                                  "is printed"};
  return words.at(static_cast<std::size_t>(site.use));
}

/// The fault is the division, so the finding is placed there, however many uses it has.
Finding describe_division(const Actor& user, SiteId division) {
  Finding finding =
      finding_at({user.group, user.thread, division}, Kind::division_by_zero, "integer division by zero");
  finding.label = "the divisor is 0";
  relate(finding, user.launch(), user.site.position, fmt::format("the result {} here", use_words(user.site)));
  finding.notes.emplace_back(
      "a GPU does not trap: it goes on with some value, which differs from one device to the next");
  finding.help = "test the divisor first";
  return finding;
}

Finding describe_absent_lane(const Actor& user, SiteId shuffle) {
  Finding finding =
      finding_at({user.group, user.thread, shuffle}, Kind::subgroup_misuse,
                 "a value is taken from a thread that takes no part in this call, and then used");
  finding.label = "that thread is elsewhere, has left, or does not exist";
  finding.subject = {.is_local = true};
  relate(finding, user.launch(), user.site.position, fmt::format("the value {} here", use_words(user.site)));
  finding.notes.push_back(
      fmt::format("the group has {} threads, in subgroups of {}; a device gives zero, a stale register or "
                  "the caller's own value",
                  user.group.size(), user.group.subgroup_size()));
  finding.help = "have every lane make the call, and ignore what comes from beyond the last one";
  return finding;
}

Finding describe_unwritten(const Actor& user, Origin origin) {
  const Launch& launch = user.launch();
  const Site& source = launch.site(origin::site_of(origin));
  const Group::UndefinedRead* const read = user.group.undefined_read(origin::site_of(origin));
  std::string what = source.name.empty() ? "a variable" : "`" + source.name + "`";
  if (read != nullptr) what = object_words(launch, *read->object);
  const bool is_unchanged = (origin & origin::unchanged) != 0;

  Finding finding =
      finding_at(user, Kind::uninitialized,
                 fmt::format("a value {} an unwritten part of {} {}", is_unchanged ? "from" : "computed from",
                             what, use_words(user.site)));
  if (is_unchanged && user.site.kind != SiteKind::use) finding.severity = Severity::warning;
  finding.label = fmt::format("it {} here", use_words(user.site));
  finding.identity = line_of(user.site.position) + " " + line_of(source.position);

  const std::size_t first_own = finding.related.size();
  if (source.position != source.declared) {
    relate(finding, launch, source.position,
           read != nullptr ? fmt::format("this reads what nothing has written, as in {}",
                                         element_words(launch, *read->object, read->offset))
                           : "this reads it before it is written");
  }
  std::ranges::rotate(finding.related, finding.related.begin() + first_own);
  if (read != nullptr) relate_object(finding, launch, *read->object);
  relate(finding, launch, source.declared, what + " is declared here");

  const Space space = read != nullptr ? read->object->space : Space::thread;
  if (space == Space::thread) {
    finding.notes.emplace_back(
        "on a device it holds what was in that register, and the compiler may assume anything of it");
    finding.help = "give it a value on every path";
  } else if (space == Space::shared) {
    finding.notes.push_back(fmt::format(
        "{} is not cleared: on a device it holds what an earlier group left, which is often right by luck",
        launch.engine().api().shared_memory));
    finding.help =
        "have the group write every element that it reads, also where the group is short or threads are idle";
  } else {
    finding.notes.emplace_back(
        "fresh memory is not cleared: it is often zero on a first run, and holds old data later");
    finding.help = "write or fill it before this launch";
  }
  return finding;
}

std::string_view wrapping_words(const Site& narrowing) {
  if (narrowing.is_size) return "the size wraps round, so the kernel takes the launch for a smaller one";
  return is_signed(narrowing.type)
             ? "the id wraps round to a negative number, which passes a guard such as `i < n`"
             : "the id wraps round, so two threads take themselves for one";
}

}  // namespace

void report_use(const Actor& actor, Origin origin) {
  const SiteId source = origin::site_of(origin);
  const Kind kind = kind_from(actor.launch().site(source));
  actor.group.report({actor.site_id, kind, source, nullptr, origin & origin::unchanged}, [&] {
    if (kind == Kind::division_by_zero) return describe_division(actor, source);
    return kind == Kind::subgroup_misuse ? describe_absent_lane(actor, source)
                                         : describe_unwritten(actor, origin);
  });
}

Finding describe_narrowing(const Actor& actor, std::uint64_t value) {
  const Site& site = actor.site;
  const unsigned bits = 8 * site.value.lane_bytes;
  Finding finding = finding_at(
      actor, Kind::index_overflow,
      fmt::format("{} {} does not fit `{}`", site.is_size ? "the size" : "thread id", value, site.name));
  finding.label = fmt::format("`{}` holds at most {}", site.name,
                              (std::uint64_t{1} << (is_signed(site.type) ? bits - 1 : bits)) - 1);
  finding.notes.emplace_back(wrapping_words(site));
  finding.help = fmt::format("declare it as `{}`", actor.launch().engine().api().wide_id_type);
  return finding;
}

Finding describe_halt(const Actor& actor) {
  if (actor.site.kind == SiteKind::bad_call) {
    Finding finding = finding_at(actor, Kind::invalid_access,
                                 "call through a pointer that leads to no device function of its type");
    finding.notes.emplace_back(
        "an object that the host has constructed has the host's virtual functions; a device faults on them");
    finding.help = "construct the object, or take the function's address, in device code";
    return finding;
  }
  if (actor.site.kind == SiteKind::trap) return finding_at(actor, Kind::assertion, actor.site.name);
  Finding finding = finding_at(actor, Kind::unsupported, "gridsan cannot run " + actor.site.name);
  finding.notes.emplace_back("the launch ends here, so the rest of it is not checked");
  return finding;
}

}  // namespace gridsan
