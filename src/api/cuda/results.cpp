#include "api/cuda/results.hpp"

#include <cstdlib>
#include <map>
#include <string>
#include <string_view>

#include "api/common/page_traps.hpp"
#include "api/common/unawaited_results.hpp"
#include "api/cuda/call.hpp"

namespace gridsan::cuda {
namespace {

/// A warning, since a program may poll such memory on purpose, and that looks the same here.
constexpr WaitRules wait_rules{
    .device = simulator,
    .severity = Severity::warning,
    .awaited = "it",
    .submitted = "submitted",
    .note = "the call only hands the work to the GPU, which may not even have started when it returns",
    .help =
        "call cudaDeviceSynchronize, or wait for the stream or an event, unless the host polls on purpose"};

/// Finding what was written and closing its pages takes time, and a missing wait shows from the start. So
/// only this many runs of each kernel are watched, and each for this many commands.
constexpr unsigned patience = 8;

bool launches_block() {
  const char* const setting = std::getenv("CUDA_LAUNCH_BLOCKING");
  return setting != nullptr && std::string_view(setting) == "1";
}

struct Watch {
  UnawaitedResults results{wait_rules};
  bool is_on = !launches_block();
  std::map<std::string, unsigned> runs;
  unsigned commands_left = 0;

  bool takes(const std::string& writer) {
    if (!is_on || runs[writer] == patience) return false;
    ++runs[writer];
    commands_left = patience;
    return true;
  }
};

void watch_launch(LaunchCommand& launch, const LazyLocation& caller) {
  launch.on_footprint = [program = launch.program, kernel = launch.kernel, caller](const Footprint& used) {
    if (!used.writes || !used.storage->is_hosts()) return;
    const std::string writer = fmt::format("kernel `{}`", program->module().kernels[kernel].name);
    if (const auto watch = lock_global<Watch>(); watch->takes(writer))
      watch->results.add(used, writer, caller);
  };
}

void watch_transfer(const Place& to, const Dim3& extent, const LazyLocation& caller) {
  if (!to.memory || !to.memory->storage->is_hosts()) return;
  const std::string writer = fmt::format("`{}`", current_call());
  if (const auto watch = lock_global<Watch>(); watch->takes(writer))
    watch->results.add(to, extent, writer, caller);
}

}  // namespace

std::shared_ptr<Event> watch_results(Command& command, const LazyLocation& caller,
                                     const std::function<std::shared_ptr<Event>()>& submit) {
  if (std::holds_alternative<MarkerCommand>(command)) return submit();
  if (auto* const launch = std::get_if<LaunchCommand>(&command)) watch_launch(*launch, caller);
  if (const auto* const fill = std::get_if<FillCommand>(&command))
    watch_transfer(fill->to, fill->extent, caller);
  // A copy from the host's memory to the host's is done when its call returns.
  if (const auto* const copy = std::get_if<CopyCommand>(&command);
      copy != nullptr && copy->from.memory && !copy->from.memory->storage->is_hosts())
    watch_transfer(copy->to, copy->extent, caller);

  clear_traps();
  std::shared_ptr<Event> event = submit();
  const auto watch = lock_global<Watch>();
  if (watch->commands_left == 0) {
    watch->results.clear();
  } else {
    --watch->commands_left;
    watch->results.trap();
  }
  return event;
}

void forget_results() { lock_global<Watch>()->results.clear(); }

void stop_watching_results() {
  const auto watch = lock_global<Watch>();
  watch->is_on = false;
  watch->results.clear();
}

}  // namespace gridsan::cuda
