#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/every_device.hpp"
#include "cli/gdb.hpp"
#include "cli/kernel_file.hpp"
#include "cli/launcher.hpp"
#include "cli/metal_file.hpp"
#include "cli/recorder.hpp"
#include "cli/signals.hpp"
#include "cli/supervisor.hpp"
#include "cli/sweep_runner.hpp"
#include "support/exit_status.hpp"
#include "support/tracing.hpp"

namespace gridsan {
namespace {

int launch_on_one_device(const LaunchOptions& options, Recorder& recorder) {
  std::unique_ptr<StopWatcher> watcher = recorder.watch_build_of(options.file);
  KernelModule module = build_kernel_file(options);
  if (!watcher) watcher = recorder.watch_for_stop();
  // The first point runs alone, so a short sweep does better to spend its cores on groups.
  // Launches can only be counted in one process.
  Settings settings = options.check.settings;
  const bool counts_launches = settings.filter.skip != 0 || settings.filter.count != 0;
  const CoreShare cores = share_cores(settings, counts_launches ? 1 : points_to_run(options.check) / 2);
  settings.workers = cores.threads_each;
  Launcher launcher(options, settings, std::move(module));

  SweepRunner runner(options.check, recorder, [&](const Bindings& point) { return launcher.run(point); });
  runner.warm_up();
  watcher.reset();
  return runner.finish(cores.processes);
}

}  // namespace

int execute(const LaunchOptions& options) {
  if (options.check.starts_gdb) restart_under_gdb();
  if (options.check.settings.breaks && is_traced()) leave_interrupts_to_debugger();
  Recorder recorder(options.check);
  recorder.begin_sweep("launch", launch_words(options));
  try {
    return recorder.conclude(options.check.all_devices ? launch_on_every_device(options, recorder)
                                                       : launch_on_one_device(options, recorder));
  } catch (const UnsupportedKernel& kernel) {
    recorder.report(kernel.finding);
    return recorder.conclude(exit_clean);
  } catch (const Interrupted& interrupted) {
    return recorder.conclude_interrupted(interrupted.signal);
  }
}

}  // namespace gridsan
