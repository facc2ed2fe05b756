#include "engine/engine.hpp"

#include <algorithm>
#include <utility>

#include "engine/coverage.hpp"
#include "engine/footprints.hpp"
#include "engine/launch.hpp"
#include "engine/run_groups.hpp"
#include "engine/thread_pool.hpp"

namespace gridsan {

struct Engine::State {
  LaunchCounters counters;
  ThreadPool pool;
  std::uint32_t workers;
};

Engine::Engine(DeviceProfile device, const ApiRules& api, EngineOptions options, FindingSink& sink)
    : device_(std::move(device)),
      api_(api),
      options_(options),
      sink_(sink),
      state_(std::make_unique<State>()) {
  state_->workers = std::min(options.workers != 0 ? options.workers : available_cores(), max_workers);
}

Engine::~Engine() = default;

LaunchResult Engine::run(const LaunchRequest& request) {
  const std::uint64_t groups = volume(request.geometry.groups());
  if (groups == 0) return {.completed = true};
  try {
    const ResolvedObjects objects = resolve_objects(request, memory_);
    const CompiledKernel& kernel = request.compile(choose_variant(request, objects, options_.checks));
    Launch launch({.engine = *this,
                   .counters = state_->counters,
                   .request = request,
                   .kernel = kernel,
                   .objects = objects,
                   .geometry = request.geometry,
                   .workers = static_cast<std::uint32_t>(std::min<std::uint64_t>(state_->workers, groups))});
    run_groups(launch, state_->pool);
    for (Finding& finding : launch.finish()) sink_.report(std::move(finding));
    if (options_.checks.has(Kind::incomplete_coverage)) check_coverage(launch);
    return {!launch.is_abandoned(), &kernel, footprints_of(launch)};
  } catch (const std::exception&) {
    sink_.report(describe_failure(request));
    return {};
  }
}

}  // namespace gridsan
