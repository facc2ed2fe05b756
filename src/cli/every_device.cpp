#include "cli/every_device.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "cli/device_table.hpp"
#include "cli/kernel_file.hpp"
#include "cli/launcher.hpp"
#include "cli/metal_file.hpp"
#include "cli/signals.hpp"
#include "cli/subgroup_size.hpp"
#include "cli/supervisor.hpp"
#include "cli/sweep_runner.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

/// A worker holds the trials of a device until it has them all.
constexpr std::size_t most_points = 100'000;

/// A device, with one of its subgroup sizes.
struct Target {
  LaunchOptions options;
  DeviceProfile profile;
};

std::vector<Target> list_targets(const LaunchOptions& options, const ApiRules& api) {
  std::vector<Target> targets;
  for (const std::string& name : devices_serving(api)) {
    LaunchOptions usual = options;
    usual.check.all_devices = false;
    usual.check.settings.device = name;
    const DeviceProfile profile = chosen_profile(usual.check, api);
    const bool is_size_fixed = std::ranges::count(options.check.oclgrind_words, subgroup_size_option) != 0;
    for (const std::uint32_t lanes : profile.subgroup_sizes) {
      if (lanes != profile.subgroup_size && (is_size_fixed || lanes > max_subgroup_lanes)) continue;
      Target& target = targets.emplace_back(Target{.options = usual});
      if (lanes != profile.subgroup_size) choose_subgroup_size(lanes, target.options.check);
      target.profile = chosen_profile(target.options.check, api);
    }
  }
  return targets;
}

/// In a worker. A single trial with no command says why the kernel could not be set up.
std::vector<Trial> try_target(const LaunchOptions& options) {
  std::optional<Launcher> launcher;
  try {
    // Groups run one after another, or else a result that depends on their order would seem to be the
    // device's.
    Settings settings = options.check.settings;
    settings.workers = 1;
    launcher.emplace(options, settings, build_kernel_file(options));
  } catch (const UnsupportedKernel& kernel) {
    return std::vector(points_to_run(options.check), Trial{.results = {.findings = {kernel.finding}}});
  } catch (const InputError& error) {
    return {{.output_failure = error.what()}};
  }
  unblock_signals();
  std::vector<Trial> trials;
  trials.reserve(points_to_run(options.check));
  for (std::size_t nth = 0; nth < points_to_run(options.check); ++nth)
    trials.push_back(
        launcher->run(options.check.sweep.point(options.check.shard.index_of(nth)), Launcher::Outputs::all));
  return trials;
}

bool is_build_failure(const std::vector<Trial>& trials) {
  return trials.size() == 1 && trials[0].command.empty() && !trials[0].output_failure.empty();
}

/// The compiler's first complaint, or else gridsan's.
std::string first_error(const JobResult& result, std::string_view otherwise) {
  constexpr std::string_view mark = "error: ";
  for (const std::string_view line : split(result.standard_error, '\n'))
    if (const std::size_t place = line.find(mark); place != std::string_view::npos)
      return std::string(line).erase(place, mark.size());
  return std::string(split(otherwise, '\n').front());
}

Trial unbuilt_trial(const LaunchOptions& options, const std::string& why, const Bindings& point) {
  Words words = launch_words(options);
  for (const auto& [name, value] : point) append(words, {"--sweep", fmt::format("{}={}", name, value)});
  Trial trial{.command = command_line(options.check, "launch", words)};
  trial.results.findings.push_back({.kind = Kind::invalid_launch,
                                    .message = "the kernel does not build: " + why,
                                    .location = Location{.file = options.file}});
  return trial;
}

class Survey {
 public:
  Survey(const LaunchOptions& options, Recorder& recorder)
      : options_(options.check),
        recorder_(recorder),
        targets_(list_targets(options, api_of_kernel_file(options.file))),
        table_(options.check.sweep, api_of_kernel_file(options.file)),
        progress_(targets_.size()) {}

  int run() {
    progress_.show(0, 0);
    run_jobs({.count = targets_.size(),
              .workers = share_cores(options_.settings, targets_.size()).processes,
              .run = [this](std::size_t job) { return encode_trials(try_target(targets_[job].options)); },
              .receive =
                  [this](std::size_t job, const JobResult& result) {
                    if (!should_stop()) receive(targets_[job], result);
                    progress_.show(job + 1, 0);
                    return !should_stop();
                  }});
    progress_.hide();
    if (any_started_) return output_.status();
    write_all(STDERR_FILENO, first_diagnostics_);
    throw InputError(first_failure_);
  }

 private:
  /// Until one device has started, what stops them may be the user's mistake.
  [[nodiscard]] bool should_stop() const { return any_started_ && recorder_.should_stop(); }

  void receive(const Target& target, const JobResult& result) {
    std::vector<Trial> trials = result.answer ? decode_trials(*result.answer)
                                              : std::vector(points_to_run(options_), lost_trial(result));
    if (is_build_failure(trials)) {
      note_failure(trials[0].output_failure, result);
      const std::string why = first_error(result, trials[0].output_failure);
      trials.clear();
      for (std::size_t nth = 0; nth < points_to_run(options_); ++nth)
        trials.push_back(
            unbuilt_trial(target.options, why, options_.sweep.point(options_.shard.index_of(nth))));
    } else if (trials.size() == options_.sweep.size() &&
               std::ranges::none_of(trials, &std::string::empty, &Trial::refusal)) {
      note_failure(trials[0].refusal, result);
    } else {
      pass_on_output(target, result, trials);
    }

    table_.begin_row(target.profile);
    for (std::size_t nth = 0; nth < trials.size(); ++nth) {
      const std::size_t index = options_.shard.index_of(nth);
      table_.add(index, recorder_.record(index, trials[nth], target.profile.name),
                 std::move(trials[nth].outputs));
    }
    recorder_.set_devices(table_.rows());
  }

  void note_failure(const std::string& failure, const JobResult& result) {
    if (!first_failure_.empty()) return;
    first_failure_ = failure;
    first_diagnostics_ = result.standard_error;
  }

  /// All of the first device's, and what another prints if that is not the same.
  void pass_on_output(const Target& target, const JobResult& result, const std::vector<Trial>& trials) {
    std::string printed = result.standard_output;
    for (const Trial& trial : trials) printed += trial.printed;
    progress_.hide();
    if (!std::exchange(any_started_, true)) write_all(STDERR_FILENO, result.standard_error);
    if (std::ranges::all_of(trials, [](const Trial& trial) { return trial.results.launches == 0; })) return;
    if (!first_printed_) {
      first_printed_ = std::move(printed);
      output_.print(result.standard_output);
      for (const Trial& trial : trials) output_.write(trial);
    } else if (printed != first_printed_) {
      output_.print(fmt::format("on {}, with {} lanes:\n{}", target.profile.name,
                                target.profile.subgroup_size, printed));
    }
  }

  const CheckOptions& options_;
  Recorder& recorder_;
  std::vector<Target> targets_;
  DeviceTable table_;
  ProgressBar progress_;
  OutputWriter output_;
  bool any_started_ = false;
  std::string first_failure_;
  std::string first_diagnostics_;
  std::optional<std::string> first_printed_;
};

}  // namespace

int launch_on_every_device(const LaunchOptions& options, Recorder& recorder) {
  if (options.check.sweep.size() > most_points)
    throw InputError(fmt::format("with `--device all`, a sweep can have at most {} values", most_points));
  return Survey(options, recorder).run();
}

}  // namespace gridsan
