#include "engine/debugging.hpp"

#include <ctime>

#include "engine/describe.hpp"
#include "support/tracing.hpp"

namespace gridsan {
namespace {

/// The finding's own, if that waits at the cut, and otherwise the first that does.
std::optional<std::uint32_t> thread_waiting_at(const Group& group, SiteId cut, const Finding& finding) {
  if (group.launch().site(cut).region == 0) return std::nullopt;
  std::optional<std::uint32_t> first;
  for (std::uint32_t thread = 0; thread < group.size(); ++thread) {
    if (group.stops[thread].site() != cut) continue;
    if (id_as_written(group, thread) == finding.thread) return thread;
    first = first.value_or(thread);
  }
  return first;
}

}  // namespace

void break_for(Group& group, SiteId site, const Finding& finding) {
  const Launch& launch = group.launch();
  const std::optional<std::uint32_t> thread =
      group.caller ? group.caller : thread_waiting_at(group, site, finding);
  const std::optional<ThreadId> in_view =
      thread ? std::optional(id_as_written(group, *thread)) : std::nullopt;
  if (!launch.engine().sink().breaks_for(finding, in_view)) return;
  if (!thread) return trap_to_debugger();

  *launch.kernel().trap_request = true;
  const std::uint32_t region = launch.site(site).region;
  if (!group.caller) launch.kernel().regions[region](&group, *thread, *thread + 1, region);
}

Launch::TimePoint processor_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return Launch::TimePoint(std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec));
}

}  // namespace gridsan
