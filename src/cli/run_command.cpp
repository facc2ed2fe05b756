#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <utility>

#include "cli/commands.hpp"
#include "cli/gdb.hpp"
#include "cli/recorder.hpp"
#include "cli/signals.hpp"
#include "cli/supervised_tools.hpp"
#include "cli/sweep_runner.hpp"
#include "findings/collector.hpp"
#include "findings/journal.hpp"
#include "profiles/device_profile.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "toolchain/build_program.hpp"
#include "toolchain/installation.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// How long a process that the program left running has, to show that it uses a device.
constexpr auto time_to_show_up = 2s;

/// Makes gridsan the only platform that the ICD loader finds. Debian's loader takes a library from the first
/// variable. Khronos's takes that for an empty folder, and the library from the second.
std::map<std::string, std::string> driver_environment() {
  const std::string driver = installed("lib/libgridsan-opencl.so");
  return {{"OCL_ICD_VENDORS", driver},
          {"OCL_ICD_FILENAMES", driver},
          {"OPENCL_LAYERS", driver},  // Shows it the calls with a null handle, which the loader would refuse.
          {"PYOPENCL_NO_CACHE", "1"}};  // A cached binary is allowed launches that its source is not.
}

/// A name that reaches no argument would only repeat one run.
void check_swept_names(const RunOptions& options) {
  for (const auto& [name, value] : options.check.sweep.point(0)) {
    const auto uses_name = [slot = "{" + name + "}"](const std::string& word) {
      return word.find(slot) != std::string::npos;
    };
    if (std::ranges::any_of(options.compile_flags, uses_name))
      throw InputError(
          fmt::format("--sweep builds the program once, so {{{}}} cannot go in a compiler's flag", name));
    if (std::ranges::none_of(options.program, uses_name)) {
      write_all(
          STDERR_FILENO,
          fmt::format("gridsan: no argument after `--` holds {{{}}}, so every run is the same\n", name));
    }
  }
}

Words run_words(const RunOptions& options, const Words& after_dashes) {
  Words words = options.sources;
  append(words, options.compile_flags);
  append(words, options.link_flags);
  if (!after_dashes.empty()) words.emplace_back("--");
  append(words, after_dashes);
  return words;
}

ProgramRecipe recipe_of(const RunOptions& options) {
  return {.sources = options.sources,
          .compile_flags = options.compile_flags,
          .link_flags = options.link_flags,
          .cuda_headers = options.check.cuda_headers,
          .device_for = [&options](const ApiRules& api) { return chosen_profile(options.check, api); }};
}

/// One program, built once, to be run at each point of a sweep.
class Runner {
 public:
  /// Throws InputError or Interrupted.
  Runner(const RunOptions& options, Settings settings) : options_(options), settings_(std::move(settings)) {
    if (!options_.sources.empty())
      built_ = build_program(recipe_of(options_), tools_under(supervisor()), scratch_);
    // The program may change its folder.
    if (names_profile_file(settings_.device)) settings_.device = fs::absolute(settings_.device);
    for (std::string& path : settings_.suppression_files) path = fs::absolute(path);
    if (options.check.stops_at_first_error)
      settings_.stop_at = options.check.warnings_are_errors ? Severity::warning : Severity::error;
  }

  Trial run(const Bindings& point) {
    Words command;
    for (const std::string& word : options_.program) command.push_back(substitute(word, point));
    Trial trial{.command = command_line(options_.check, "run", run_words(options_, command))};
    if (!built_.empty()) command.insert(command.begin(), built_);
    if (options_.check.starts_gdb) command = under_gdb(command);

    Collector collector;
    const std::string journal = scratch_.file(fmt::format("journal-{}-{}", getpid(), ++runs_));
    write_file(journal, "");
    try {
      const Ending ending = supervisor().run(command, environment(journal));
      wait_for_stragglers(journal, collector);
      if (options_.check.starts_gdb && ending.status == status_of_unfinished_program) {
        collector.report(
            {.kind = Kind::unsupported,
             .message = "the program did not run to its end in gdb, so this report may lack findings"});
      } else {
        tell_ending(ending, point);
        trial.program_status = ending.signal != 0 ? exit_by_signal(ending.signal) : ending.status;
      }
    } catch (const Interrupted& interrupted) {
      trial.stop_signal = interrupted.signal;
    } catch (const InputError& error) {
      trial.refusal = error.what();
    }
    replay_journal(journal, collector);
    fs::remove(journal);
    trial.results = collector.take();
    return trial;
  }

 private:
  /// A worker answers for its own children, and so cannot use that of the process which forked it.
  Supervisor& supervisor() {
    if (std::exchange(supervising_process_, getpid()) != getpid()) supervisor_.emplace();
    return *supervisor_;
  }

  [[nodiscard]] std::map<std::string, std::string> environment(const std::string& journal) const {
    Settings settings = settings_;
    settings.journal = journal;
    std::map variables = to_environment(settings);
    variables.insert(driver_.begin(), driver_.end());
    return variables;
  }

  /// A background job that uses a device is waited for, up to the time limit. A mere daemon is not.
  void wait_for_stragglers(const std::string& journal, FindingSink& sink) {
    const std::chrono::duration<double> limit(options_.check.settings.timeout_seconds);
    for (auto waited = time_to_show_up; !supervisor().wait_for_descendants(time_to_show_up);
         waited += time_to_show_up) {
      if (!has_writers(journal)) return;
      if (limit == 0s || waited < limit) continue;
      sink.report({.kind = Kind::unsupported,
                   .message = "the program left a process running, whose further kernels are not checked",
                   .help = "let the program wait for its children, or raise --timeout"});
      return;
    }
  }

  static void tell_ending(const Ending& ending, const Bindings& point) {
    if (ending.signal == 0 && ending.status == 0) return;
    const std::string how =
        ending.signal != 0
            ? fmt::format("was ended by {} ({})", signal_name(ending.signal), strsignal(ending.signal))
            : fmt::format("exited with status {}", ending.status);
    write_all(STDERR_FILENO, fmt::format("gridsan: the program {}{}\n", how,
                                         point.empty() ? "" : " for " + describe(point)));
  }

  const RunOptions& options_;
  Settings settings_;
  std::map<std::string, std::string> driver_ = driver_environment();
  /// It comes before the folder, so that no stop signal can leave that behind.
  std::optional<Supervisor> supervisor_{std::in_place};
  pid_t supervising_process_ = getpid();
  ScratchFolder scratch_;
  std::string built_;  ///< Empty if the program was not built here.
  std::size_t runs_ = 0;
};

int run_everywhere(const RunOptions& options, Recorder& recorder) {
  const CoreShare cores = share_cores(options.check.settings, points_to_run(options.check));
  Settings settings = options.check.settings;
  if (cores.processes > 1) settings.workers = cores.threads_each;
  Runner runner(options, std::move(settings));
  SweepRunner sweep(options.check, recorder, [&](const Bindings& point) { return runner.run(point); });
  if (options.check.settings.breaks) sweep.warm_up();
  return sweep.finish(cores.processes);
}

}  // namespace

int execute(const RunOptions& options) {
  check_swept_names(options);
  if (options.check.starts_gdb) leave_interrupts_to_debugger();
  Recorder recorder(options.check);
  recorder.begin_sweep("run", run_words(options, options.program));
  try {
    return recorder.conclude(run_everywhere(options, recorder));
  } catch (const Interrupted& interrupted) {
    return recorder.conclude_interrupted(interrupted.signal);
  }
}

}  // namespace gridsan
