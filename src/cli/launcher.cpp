#include "cli/launcher.hpp"

#include <fmt/core.h>

#include <functional>
#include <utility>

#include "cli/kernel_file.hpp"
#include "cli/launch_shape.hpp"
#include "cli/recorder.hpp"
#include "support/input_error.hpp"
#include "values/sim_arguments.hpp"

namespace gridsan {
namespace {

/// Of each array's values as text, over a whole sweep.
constexpr std::size_t most_bytes_kept = std::size_t{4} << 20U;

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

/// What says which kernel is launched.
Words kernel_words(const LaunchOptions& options) {
  Words words{options.sim ? options.sim->path : options.file};
  if (options.kernel) append(words, {"--kernel", *options.kernel});
  for (const std::string& constant : options.constants) append(words, {"--constant", constant});
  return words;
}

}  // namespace

Words launch_words(const LaunchOptions& options) {
  Words words = kernel_words(options);
  for (const auto& [name, value] :
       {std::pair{"--threads", options.threads}, std::pair{"--groups", options.groups},
        std::pair{"--group-size", options.group_size}, std::pair{"--shared-bytes", options.shared_bytes}})
    if (value) append(words, {name, *value});
  for (const std::string& argument : options.arguments) append(words, {"--arg", argument});
  append(words, options.build_words);
  return words;
}

Launcher::Launcher(const LaunchOptions& options, const Settings& settings, KernelModule module)
    : options_(options),
      device_(api_of_kernel_file(options.file), settings, collector_),
      program_(device_.load(std::move(module))),
      index_(choose_kernel(program_->module().kernels, options)),
      kernel_(program_->module().kernels[index_]),
      queue_(device_.create_queue(QueueOrder::in_order)) {
  if (!options.sim) values_ = match_arguments(kernel_, options.arguments);
  for (const std::string& name : options.prints) require_array(kernel_, "--print", name);
  for (const std::string& text : options.saves) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals + 1 == text.size())
      throw InputError(fmt::format("--save {}: this is not NAME=FILE.npy", text));
    saves_.push_back({.name = text.substr(0, equals), .path = text.substr(equals + 1)});
    require_array(kernel_, "--save", saves_.back().name);
  }
}

Trial Launcher::run(const Bindings& point, Outputs outputs) {
  Trial trial;
  try {
    const Prepared prepared = prepare(point);
    trial.command = command_line(options_.check, "launch", prepared.words);
    if (launch(prepared)) {
      if (outputs == Outputs::all) note_outputs(prepared.bound, trial);
      write_outputs(point, prepared.bound, trial);
    }
  } catch (const InputError& error) {
    (trial.command.empty() ? trial.refusal : trial.output_failure) = error.what();
  }
  trial.results = collector_.take();
  return trial;
}

Launcher::Prepared Launcher::prepare(const Bindings& point) {
  Words words = kernel_words(options_);
  Prepared prepared{.shape = read_shape(options_, kernel_, point, words),
                    .bound = options_.sim ? bind_sim_arguments(kernel_, *options_.sim, device_)
                                          : bind_arguments(kernel_, values_, point, device_)};
  if (options_.shared_bytes)
    prepared.bound.arguments.dynamic_shared_bytes = read_shared_bytes(*options_.shared_bytes, point, words);
  for (const std::string& spelling : prepared.bound.spellings) append(words, {"--arg", spelling});
  append(words, options_.build_words);
  prepared.words = std::move(words);
  return prepared;
}

bool Launcher::launch(const Prepared& prepared) {
  program_->reset_variables();
  auto command = device_.prepare_launch(program_, index_, prepared.shape, prepared.bound.arguments, {});
  if (std::holds_alternative<LaunchFault>(command)) return false;
  queue_->submit(std::get<LaunchCommand>(std::move(command)), {}, "launch", {});
  queue_->finish({});
  read_back(prepared.bound, device_);
  return true;
}

void Launcher::write_outputs(const Bindings& point, const BoundArguments& bound, Trial& trial) const {
  if (options_.sim) trial.printed = format_dumps(kernel_, *options_.sim, bound);
  for (const std::string& name : options_.prints)
    trial.printed += fmt::format("{} = {}\n", name, array_named(bound, name).format());
  for (const Save& save : saves_)
    trial.files.push_back({substitute(save.path, point), format_npy(array_named(bound, save.name).to_npy())});
}

void Launcher::note_outputs(const BoundArguments& bound, Trial& trial) const {
  for (const Parameter& parameter : kernel_.parameters) {
    const auto array = bound.arrays.find(parameter.name);
    if (array == bound.arrays.end() || parameter.space == Space::constant) continue;
    std::string values = array->second.format();
    const std::uint64_t hash = std::hash<std::string>{}(values);
    if (values.size() > most_bytes_kept / options_.check.sweep.size()) values.clear();
    trial.outputs.push_back({.name = parameter.name, .hash = hash, .values = std::move(values)});
  }
}

}  // namespace gridsan
