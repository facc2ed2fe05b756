#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "cli/build_program.hpp"
#include "cli/commands.hpp"
#include "cli/installation.hpp"
#include "cli/recorder.hpp"
#include "cli/signals.hpp"
#include "findings/journal.hpp"
#include "profiles/device_profile.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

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

class Runner {
 public:
  Runner(const RunOptions& options, Recorder& recorder) : options_(options), recorder_(recorder) {}

  /// Gives the first status of the program's that is not 0. Throws Interrupted.
  int sweep() {
    if (!options_.sources.empty()) built_ = build_program(options_, supervisor_, scratch_);
    int status = exit_clean;
    for (std::size_t index = 0; index < options_.check.sweep.size(); ++index) {
      const int latest = run_at(index);
      if (status == exit_clean) status = latest;
    }
    return status;
  }

 private:
  int run_at(std::size_t index) {
    const Bindings point = options_.check.sweep.point(index);
    Words command;
    for (const std::string& word : options_.program) command.push_back(substitute(word, point));
    recorder_.begin(point, "run", reproducing_words(command));
    if (!built_.empty()) command.insert(command.begin(), built_);

    const std::string journal = scratch_.file(fmt::format("journal-{}", index));
    write_file(journal, "");
    Ending ending;
    try {
      ending = supervisor_.run(command, environment(journal));
      wait_for_stragglers(journal);
    } catch (const Interrupted&) {
      replay_journal(journal, recorder_);
      throw;
    }
    replay_journal(journal, recorder_);
    fs::remove(journal);
    tell_ending(ending, point);
    return ending.signal != 0 ? exit_by_signal(ending.signal) : ending.status;
  }

  [[nodiscard]] Words reproducing_words(const Words& after_dashes) const {
    Words words = options_.sources;
    words.insert(words.end(), options_.compile_flags.begin(), options_.compile_flags.end());
    words.insert(words.end(), options_.link_flags.begin(), options_.link_flags.end());
    if (!after_dashes.empty()) words.emplace_back("--");
    words.insert(words.end(), after_dashes.begin(), after_dashes.end());
    return words;
  }

  [[nodiscard]] std::map<std::string, std::string> environment(const std::string& journal) const {
    Settings settings = options_.check.settings;
    settings.journal = journal;
    // The program may change its folder.
    if (names_profile_file(settings.device)) settings.device = fs::absolute(settings.device);
    std::map variables = to_environment(settings);
    variables.insert(driver_.begin(), driver_.end());
    return variables;
  }

  /// A background job that uses a device is waited for, up to the time limit. A mere daemon is not.
  void wait_for_stragglers(const std::string& journal) {
    const std::chrono::duration<double> limit(options_.check.settings.timeout_seconds);
    for (auto waited = time_to_show_up; !supervisor_.wait_for_descendants(time_to_show_up);
         waited += time_to_show_up) {
      if (!has_writers(journal)) return;
      if (limit == 0s || waited < limit) continue;
      recorder_.report(
          {.kind = Kind::unsupported,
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
  Recorder& recorder_;
  std::map<std::string, std::string> driver_ = driver_environment();
  Supervisor supervisor_;
  ScratchFolder scratch_;
  std::string built_;  ///< Empty if the program was not built here.
};

}  // namespace

int execute(const RunOptions& options) {
  check_swept_names(options);
  Recorder recorder(options.check);
  int status = exit_clean;
  try {
    status = Runner(options, recorder).sweep();
  } catch (const Interrupted& interrupted) {
    return recorder.conclude_interrupted(interrupted.signal);
  }
  return recorder.conclude(status);
}

}  // namespace gridsan
