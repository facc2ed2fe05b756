#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/kernel_file.hpp"
#include "cli/launch_shape.hpp"
#include "cli/not_supported.hpp"
#include "cli/recorder.hpp"
#include "cli/signals.hpp"
#include "cli/sim_arguments.hpp"
#include "cli/supervisor.hpp"
#include "support/exit_status.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

void require_array(const KernelSignature& kernel, std::string_view option, std::string_view name) {
  std::string arrays;
  for (const Parameter& parameter : kernel.parameters) {
    if (parameter.kind != ParameterKind::buffer && parameter.kind != ParameterKind::image) continue;
    if (parameter.name == name) return;
    arrays += (arrays.empty() ? "\nchoose from: " : ", ") + parameter.name;
  }
  throw InputError(
      fmt::format("{}: `{}` has no buffer or image named `{}`{}", option, kernel.name, name, arrays));
}

const DeviceArray& array_named(const BoundArguments& bound, const std::string& name) {
  const auto found = bound.arrays.find(name);
  if (found == bound.arrays.end()) throw InputError(fmt::format("`{}` is null, and holds nothing", name));
  return found->second;
}

struct Save {
  std::string name;
  std::string path;
};

Save read_save(const KernelSignature& kernel, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size())
    throw InputError(fmt::format("--save {}: this is not NAME=FILE.npy", text));
  Save save{.name = text.substr(0, equals), .path = text.substr(equals + 1)};
  require_array(kernel, "--save", save.name);
  return save;
}

/// One kernel, compiled once, to be launched at each point of a sweep.
class Launcher {
 public:
  Launcher(const LaunchOptions& options, KernelModule module, Recorder& recorder)
      : options_(options),
        recorder_(recorder),
        device_(api_of_kernel_file(options.file), options.check.settings, recorder),
        program_(device_.load(std::move(module))),
        index_(choose_kernel(program_->module().kernels, options)),
        kernel_(program_->module().kernels[index_]),
        queue_(device_.create_queue(QueueOrder::in_order)) {
    if (!options.sim) values_ = match_arguments(kernel_, options.arguments);
    for (const std::string& name : options.prints) require_array(kernel_, "--print", name);
    for (const std::string& text : options.saves) saves_.push_back(read_save(kernel_, text));
  }

  /// A point whose sizes or values are wrong stops no other. Throws InputError if all are wrong.
  /// Gives the exit status, findings aside.
  int sweep() {
    const Sweep& sweep = options_.check.sweep;
    std::optional<std::string> first_failure;
    bool any_launched = false;
    for (std::size_t index = 0; index < sweep.size(); ++index) {
      const Bindings point = sweep.point(index);
      std::optional<Prepared> prepared;
      try {
        prepared = prepare(point);
      } catch (const InputError& error) {
        if (!first_failure)
          first_failure = (point.empty() ? "" : "for " + describe(point) + ": ") + error.what();
        recorder_.report_skipped(point, split(error.what(), '\n').front());
        continue;
      }
      any_launched = true;
      launch(point, *prepared);
    }
    if (!any_launched) throw InputError(*first_failure);
    return status_;
  }

 private:
  struct Prepared {
    LaunchShape shape;
    BoundArguments bound;
  };

  Prepared prepare(const Bindings& point) {
    Words words{options_.sim ? options_.sim->path : options_.file};
    if (options_.kernel) words.insert(words.end(), {"--kernel", *options_.kernel});
    Prepared prepared{.shape = read_shape(options_, kernel_, point, words),
                      .bound = options_.sim ? bind_sim_arguments(kernel_, *options_.sim, device_)
                                            : bind_arguments(kernel_, values_, point, device_)};
    if (options_.shared_bytes)
      prepared.bound.arguments.dynamic_shared_bytes = read_shared_bytes(*options_.shared_bytes, point, words);
    for (const std::string& spelling : prepared.bound.spellings)
      words.insert(words.end(), {"--arg", spelling});
    words.insert(words.end(), options_.build_words.begin(), options_.build_words.end());
    recorder_.begin(point, "launch", words);
    return prepared;
  }

  void launch(const Bindings& point, const Prepared& prepared) {
    program_->reset_variables();
    auto command = device_.prepare_launch(program_, index_, prepared.shape, prepared.bound.arguments, {});
    if (std::holds_alternative<LaunchFault>(command)) return;
    queue_->submit(std::get<LaunchCommand>(std::move(command)), {}, "launch", {});
    queue_->finish({});

    // A host program would read its results back, and it is then that a short launch shows.
    for (const auto& [name, array] : prepared.bound.arrays)
      if (auto finding = array.memory()->storage->note_host_read(0, array.memory()->size))
        device_.report(*finding);
    write_outputs(point, prepared.bound);
  }

  /// A failure here must not cost the user the findings.
  void write_outputs(const Bindings& point, const BoundArguments& bound) {
    try {
      if (options_.sim) print_output(format_dumps(kernel_, *options_.sim, bound));
      for (const std::string& name : options_.prints)
        print_output(fmt::format("{} = {}\n", name, array_named(bound, name).format()));
      for (const Save& save : saves_)
        write_file(substitute(save.path, point), format_npy(array_named(bound, save.name).to_npy()));
    } catch (const InputError& error) {
      if (std::exchange(status_, exit_cannot_start) == exit_clean) print_failure(error.what());
    }
  }

  const LaunchOptions& options_;
  Recorder& recorder_;
  Device device_;
  std::shared_ptr<Program> program_;
  std::size_t index_;
  const KernelSignature& kernel_;
  std::vector<std::string> values_;
  std::shared_ptr<Queue> queue_;
  std::vector<Save> saves_;
  int status_ = exit_clean;
};

int launch_until_stopped(const LaunchOptions& options, KernelModule module, Recorder& recorder) {
  const StopWatcher watcher([&](int signal) {
    try {
      recorder.conclude_interrupted(signal);
    } catch (const InputError& error) {
      print_failure(error.what());
    }
  });
  return Launcher(options, std::move(module), recorder).sweep();
}

}  // namespace

int execute(const LaunchOptions& options) {
  if (options.check.all_devices) refuse_as_not_supported("`--device all`");
  Recorder recorder(options.check);
  try {
    return recorder.conclude(launch_until_stopped(options, build_kernel_file(options), recorder));
  } catch (const Interrupted& interrupted) {
    return recorder.conclude_interrupted(interrupted.signal);
  }
}

}  // namespace gridsan
