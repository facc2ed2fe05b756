#include "engine/launch.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "abi/addresses.hpp"
#include "profiles/occupancy.hpp"

namespace gridsan {
namespace {

/// Output is held back so that it comes in the order of the groups, but no more of it than this.
constexpr std::uint64_t most_output_held = std::uint64_t{16} << 20;

using Output = decltype(Worker::output);

void write_out(Output& output) {
  if (output.empty()) return;
  for (const auto& [group, text] : output) std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  output.clear();
}

/// Starts the ticks again while half of them are left, so that a launch seldom runs out.
Tick first_tick_of_launch(LaunchCounters& counters) {
  if (counters.next_tick > Stamp::tick_limit / 2) {
    counters.next_tick = 1;
    ++counters.stamp_era;
  }
  return counters.next_tick;
}

}  // namespace

Launch::Launch(const Plan& plan)
    : plan_(plan),

      first_tick_(first_tick_of_launch(plan.counters)),
      first_lease_(make_lease(plan.counters.next_lease++, 0)),
      arguments_(plan.request.arguments.begin(), plan.request.arguments.end()),
      objects_(plan.kernel, plan.objects, plan.engine.memory(),
               {.occasion = {.era = plan.counters.stamp_era,
                             .first_tick = first_tick_,
                             .first_lease = first_lease_,
                             .workers = plan.workers,
                             .atomics = plan.kernel.info.has_atomics},
                .is_rehearsal = plan.rehearsal != nullptr}) {
  for (std::uint32_t index = 0; index < plan.workers; ++index)
    workers_.emplace_back(index, plan.counters.next_tick);
  const std::vector<ObjectInfo>& infos = plan.kernel.info.objects;
  for (std::size_t index = 0; index < infos.size(); ++index) {
    if (infos[index].source != ObjectInfo::Source::argument || infos[index].space != Space::shared) continue;
    const std::uint64_t address = addresses::of_launch_object(index);
    std::memcpy(&arguments_[infos[index].index], &address, sizeof address);
  }
}

std::uint64_t Launch::size_of(const ObjectInfo& info) const {
  if (info.source == ObjectInfo::Source::dynamic_shared) return request().dynamic_shared_bytes;
  if (info.source != ObjectInfo::Source::argument) return info.size;
  const std::vector<Parameter>& parameters = request().signature.parameters;
  const auto is_it = [&](const Parameter& each) {
    return each.kind == ParameterKind::shared && each.offset == info.index;
  };
  return request().shared_bytes[std::ranges::find_if(parameters, is_it) - parameters.begin()];
}

std::uint32_t Launch::resident_groups() const {
  KernelResources needs = kernel().info.resources;
  needs.shared_bytes += request().dynamic_shared_bytes;
  for (const std::uint64_t bytes : request().shared_bytes) needs.shared_bytes += bytes;
  return gridsan::resident_groups(geometry(), needs, engine().device());
}

void Launch::renew_lease(Worker& worker) {
  worker.lease.store(make_lease(plan_.counters.next_lease++, worker.index), std::memory_order_release);
}

std::uint64_t Launch::group_of(Tick tick) const {
  TickLog::Owner latest{0, 0};
  for (const Worker& worker : workers_)
    if (const auto owner = worker.ticks.owner_of(tick); owner && owner->stretch_start > latest.stretch_start)
      latest = *owner;
  return latest.group;
}

void Launch::give_up(Worker& worker) noexcept {
  abandon();
  worker.defects.add({}, 0, 1, [&] { return describe_failure(request()); });
}

void Launch::print(Worker& worker, std::uint64_t group, const std::string& text) const {
  if (rehearsal() != nullptr) return;
  worker.output[group] += text;
  worker.output_bytes += text.size();
  if (worker.output_bytes < most_output_held && !kernel().info.debuggable) return;
  write_out(worker.output);
  worker.output_bytes = 0;
}

std::vector<Finding> Launch::finish() {
  objects_.finish();
  Worker& first = workers_.front();
  Tick last_tick = first_tick_;
  for (Worker& worker : workers_) {
    last_tick = std::max(last_tick, worker.ticks.last());
    if (&worker == &first) continue;
    first.defects.absorb(worker.defects);
    first.output.merge(worker.output);
  }
  plan_.counters.next_tick = last_tick + 1;
  write_out(first.output);
  return first.defects.take();
}

}  // namespace gridsan
