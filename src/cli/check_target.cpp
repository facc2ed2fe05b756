#include "cli/check_target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "cli/launch_shape.hpp"
#include "cli/recorder.hpp"
#include "findings/collector.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "values/arguments.hpp"

namespace gridsan {
namespace {

/// A buffer with more numbers than this goes into a file.
constexpr std::ptrdiff_t most_listed_numbers = 16;

std::optional<Dim3> read_pin(const char* option, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const Dim3 size = read_sides(option, *text, {}).size;
  if (std::ranges::min(size) == 0 || std::ranges::max(size) >> 31U != 0)
    throw InputError(fmt::format("{} {}: each side must be from 1 to 2147483647", option, *text));
  return size;
}

/// `@FILE.npy`; or the value itself, which does as well, if no file can be written.
std::string saved(const Parameter& buffer, const std::string& value, const Target& target,
                  const std::string& folder) {
  try {
    Collector no_findings;
    Device device(target.api, target.settings, no_findings);
    const KernelSignature alone{.parameters = {buffer}, .argument_bytes = buffer.offset + buffer.size};
    const std::string contents =
        format_npy(bind_arguments(alone, {value}, {}, device).arrays.at(buffer.name).to_npy());
    const std::string path =
        fmt::format("{}/{}-{:08x}.npy", folder, buffer.name, std::hash<std::string>()(contents) & 0xffffffff);
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    write_file(path, contents);
    return "@" + path;
  } catch (const InputError&) {
    return value;
  }
}

Words shape_words(const SpelledLaunch& launch) {
  const LaunchShape shape = shape_of(launch.threads, launch.group_size);
  const auto list = [&](const Dim3& size) {
    return fmt::format("{}", fmt::join(std::span(size).first(shape.dimensions), ","));
  };
  const Dim3 groups = Geometry{.threads = launch.threads, .group_size = launch.group_size}.groups();
  Words words =
      shape.counts_threads ? Words{"--threads", list(launch.threads)} : Words{"--groups", list(groups)};
  append(words, {"--group-size", list(launch.group_size)});
  if (launch.shared_bytes != 0) append(words, {"--shared-bytes", std::to_string(launch.shared_bytes)});
  return words;
}

std::string command_for(const Target& target, const LaunchOptions& file, const CheckContext& context,
                        const KernelSignature& inputs, const SpelledLaunch& launch) {
  // `launch` can give a kernel neither a closure nor a pointer inside a struct.
  const bool is_launchable =
      target.api.key != sycl_rules.key &&
      inputs.parameters.size() == target.module.kernels[target.kernel].parameters.size();
  Words words{file.file, "--kernel", *file.kernel};
  append(words, shape_words(launch));
  for (std::size_t index = 0; index < inputs.parameters.size(); ++index) {
    const Parameter& input = inputs.parameters[index];
    if (!is_launchable && launch.implied.contains(index)) continue;
    std::string value = launch.values[index];
    if (value.find(':') != std::string::npos && std::ranges::count(value, ',') >= most_listed_numbers)
      value = saved(input, value, target, context.inputs_folder);
    append(words, {"--arg", input.name + "=" + value});
  }
  for (const std::string& constant : file.constants) append(words, {"--constant", constant});
  append(words, file.build_words);
  return context.recorder.command_line(is_launchable ? "launch" : "check", words);
}

}  // namespace

Pins read_pins(const LaunchOptions& options) {
  if (options.threads && options.groups) throw InputError("a launch has either --threads or --groups");
  Pins pins{.group_size = read_pin("--group-size", options.group_size),
            .threads = read_pin("--threads", options.threads),
            .groups = read_pin("--groups", options.groups)};
  Words ignored;
  if (options.shared_bytes) pins.shared_bytes = read_shared_bytes(*options.shared_bytes, {}, ignored);
  for (const std::string_view argument : options.arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == std::string_view::npos)
      throw InputError(fmt::format("--arg {}: this is not NAME=VALUE", argument));
    const std::string name(trim(argument.substr(0, equals)));
    if (!pins.arguments.emplace(name, trim(argument.substr(equals + 1))).second)
      throw InputError(fmt::format("--arg {}: `{}` already has a value", argument, name));
  }
  return pins;
}

Target make_target(const KernelModule& module, std::size_t kernel, const ApiRules& api,
                   const LaunchOptions& file, const CheckContext& context) {
  Target target{
      .module = module, .kernel = kernel, .api = api, .settings = file.check.settings, .pins = context.pins};
  target.command_for = [target, &file, &context](const KernelSignature& inputs, const SpelledLaunch& launch) {
    return command_for(target, file, context, inputs, launch);
  };
  return target;
}

}  // namespace gridsan
