#include "engine/engine.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "engine/coverage.hpp"
#include "engine/footprints.hpp"
#include "engine/lane_functions.hpp"
#include "engine/launch.hpp"
#include "engine/run_groups.hpp"
#include "engine/thread_pool.hpp"

namespace gridsan {
namespace {

/// A device takes minutes for so many threads, and gridsan would take hours.
constexpr unsigned most_threads_log2 = 38;

void require_feasible_size(const LaunchRequest& request) {
  if (volume(request.geometry.threads) > std::uint64_t{1} << most_threads_log2)
    throw std::length_error("its launch is over gridsan's limit of 2^" + std::to_string(most_threads_log2) +
                            " threads");
}

bool stops_a_device(const Finding& finding) {
  constexpr std::array faults{Kind::out_of_bounds,     Kind::use_after_free, Kind::invalid_access,
                              Kind::misaligned_access, Kind::hang,           Kind::assertion};
  return finding.severity == Severity::error && std::ranges::find(faults, finding.kind) != faults.end();
}

/// GRIDSAN_WIDE is `always` or `never`; empty leaves it to each launch.
std::optional<bool> forced_width() {
  const char* const setting = std::getenv("GRIDSAN_WIDE");
  if (setting == nullptr || *setting == '\0') return std::nullopt;
  return std::string_view(setting) != "never";
}

bool can_run_wide(const LaunchRequest& request) {
  return request.geometry.group_size[0] >= wide_lanes && !request.info.has_wait_loops &&
         !request.info.frees_memory && request.observations == nullptr;
}

/// Wide code takes about as long again to compile, which a small launch does not earn back.
bool is_large(const LaunchRequest& request) {
  constexpr std::uint64_t many_threads = 1 << 16;
  constexpr std::uint64_t many_looping_threads = 1 << 11;
  const bool loops = std::ranges::count(request.info.sites, SiteKind::loop, &Site::kind) != 0;
  return volume(request.geometry.threads) >= (loops ? many_looping_threads : many_threads);
}

}  // namespace

struct Engine::State {
  LaunchCounters counters;
  Heap heap;
  ThreadPool pool;
  std::uint32_t workers;
  std::optional<bool> width = forced_width();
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
  if (std::optional<Finding> refusal = check_lane_functions(request, device_, api_)) {
    sink_.report(std::move(*refusal));
    return {};
  }
  try {
    require_feasible_size(request);
    const ResolvedObjects objects = resolve_objects(request, memory_);
    Variant variant = choose_variant(request, objects, options_.checks);
    variant.wide = can_run_wide(request) && state_->width.value_or(is_large(request));
    const CompiledKernel& kernel = request.compile(variant);
    Launch launch({.engine = *this,
                   .counters = state_->counters,
                   .heap = state_->heap,
                   .request = request,
                   .kernel = kernel,
                   .objects = objects,
                   .geometry = request.geometry,
                   .workers = static_cast<std::uint32_t>(std::min<std::uint64_t>(state_->workers, groups))});
    run_groups(launch, state_->pool);
    LaunchResult result{.completed = !launch.is_abandoned(), .kernel = &kernel};
    for (Finding& finding : launch.finish()) {
      if (!result.fault && stops_a_device(finding)) result.fault = finding.kind;
      sink_.report(std::move(finding));
    }
    if (options_.checks.has(Kind::incomplete_coverage)) check_coverage(launch);
    result.footprints = footprints_of(launch);
    return result;
  } catch (const std::exception&) {
    sink_.report(describe_failure(request));
    return {};
  }
}

}  // namespace gridsan
