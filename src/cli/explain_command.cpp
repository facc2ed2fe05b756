#include "cli/explain_command.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "cli/kernel_file.hpp"
#include "cli/launch_shape.hpp"
#include "cli/option_table.hpp"
#include "cli/recorder.hpp"
#include "cli/signals.hpp"
#include "cli/supervisor.hpp"
#include "explain/answer.hpp"
#include "frontend/opencl/options.hpp"
#include "profiles/hazards.hpp"
#include "support/exit_status.hpp"
#include "support/text.hpp"
#include "values/arguments.hpp"

namespace gridsan {
namespace {

constexpr const char* footer =
    R"(With a FILE and an --arg for each parameter, as for `gridsan launch`, the kernel is also run and measured.

Examples:
  gridsan explain --api metal --device apple-m2-max --threads 1000 --group-size 32
  gridsan explain --api cuda --device all --groups 500 --group-size 256 --shared-bytes 20000
  gridsan explain scale.cl --threads 1024 --group-size 64 --arg in=1000:iota --arg out=1000 --arg n=1000 \
      --html scale.html)";

ApiRules api_named(const std::string& name) {
  for (const ApiRules* api : all_apis)
    if (api->key == lower_case(name)) return *api;
  throw InputError("choose from opencl, cuda, metal and sycl");
}

std::uint32_t parse_registers(const std::string& text) {
  const auto registers = parse_number<std::uint16_t>(text);
  if (!registers || *registers == 0) throw InputError("this is not a number of registers");
  return *registers;
}

/// A device that serves one API, apart from those that run on OpenCL, needs no `--api`.
ApiRules api_of(const ExplainOptions& options) {
  const std::string& file = options.launch.file;
  if (!file.empty()) {
    const ApiRules& api = api_of_kernel_file(file);
    if (options.api && options.api->key != api.key)
      throw InputError(fmt::format("`{}` is {}, but --api says {}", file, api.name, options.api->name));
    return api;
  }
  if (options.api) return *options.api;
  if (const std::string& name = options.launch.check.settings.device; !name.empty()) {
    const DeviceProfile device = load_profile(name);
    for (const ApiRules& api : {cuda_rules, opencl_rules, metal_rules})
      if (device.serves(api)) return api;
  }
  throw InputError(
      "`gridsan explain` needs a kernel's file, or --api opencl, cuda, metal or sycl\n"
      "for example: gridsan explain --api metal --threads 1000 --group-size 32");
}

/// Any kernel that is built with these options.
KernelSignature some_kernel(const LaunchOptions& options, const ApiRules& api) {
  if (api.key != opencl_rules.key) return {};
  const Words flags = build_flags(options.build_words);
  try {
    const opencl::Target target = opencl::target_of(chosen_profile(options.check, api));
    return {.allows_non_uniform_groups = opencl::parse_options(flags, target).allows_non_uniform_groups};
  } catch (const opencl::OptionError& error) {
    throw InputError(error.what());
  }
}

void watch(const BoundArguments& bound, const KernelSignature& kernel, Observations& observations) {
  for (const Parameter& parameter : kernel.parameters) {
    const auto array = bound.arrays.find(parameter.name);
    if (array == bound.arrays.end()) continue;
    const MemoryObject& memory = *array->second.memory();
    const std::uint64_t bytes =
        std::max(memory.image ? memory.image->texel_bytes() : parameter.element.size, 1U);
    const std::uint64_t elements = memory.size / bytes;
    observations.arrays.push_back({.name = parameter.name,
                                   .address = memory.address,
                                   .element_bytes = bytes,
                                   .elements = elements,
                                   .row = memory.image ? memory.image->width : elements});
  }
}

class Explainer {
 public:
  Explainer(const ExplainOptions& options, const ApiRules& api, std::optional<KernelModule> module,
            Recorder& recorder)
      : options_(options),
        launch_(options.launch),
        recorder_(recorder),
        device_(api, launch_.check.settings, recorder) {
    answer_.question = {
        .api = api, .registers = options.registers, .opts_in_to_shared = options.opts_in_to_shared};
    if (module) program_ = device_.load(std::move(*module));
  }

  Answer answer() {
    read_question();
    const Question& question = answer_.question;
    answer_.explanations.push_back(explain(question, device_.profile()));
    if (launch_.check.all_devices) {
      for (const std::string& name : devices_serving(question.api))
        if (name != device_.profile().name)
          answer_.explanations.push_back(
              explain(question, load_profile(name, question.api, launch_.check.settings.device_overrides)));
    }
    const bool runs = bound_ && answer_.explanations.front().usage;
    for (const Explanation& each : std::span(answer_.explanations).subspan(runs ? 1 : 0))
      report_verdict(each);
    if (runs) run();
    return answer_;
  }

 private:
  void read_question() {
    Question& question = answer_.question;
    Words words{"--api", std::string(question.api.key)};
    if (program_) {
      words = {launch_.file};
      if (launch_.kernel) append(words, {"--kernel", *launch_.kernel});
      kernel_ = choose_kernel(program_->module().kernels, launch_);
      question.needs = program_->resources(kernel_);
    }
    question.kernel = program_ ? program_->module().kernels[kernel_] : some_kernel(launch_, question.api);
    question.shape = read_shape(launch_, question.kernel, {}, words);
    const std::uint64_t dynamic =
        launch_.shared_bytes ? read_shared_bytes(*launch_.shared_bytes, {}, words) : 0;
    question.needs.shared_bytes += dynamic;
    if (program_ && (!launch_.arguments.empty() || question.kernel.parameters.empty())) {
      bound_ =
          bind_arguments(question.kernel, match_arguments(question.kernel, launch_.arguments), {}, device_);
      bound_->arguments.dynamic_shared_bytes = dynamic;
      for (const std::uint64_t bytes : bound_->arguments.shared_bytes)
        question.needs.shared_bytes += std::min(bytes, ~question.needs.shared_bytes);
      for (const std::string& spelling : bound_->spellings) append(words, {"--arg", spelling});
    }
    for (const std::string& name : launch_.prints)
      if (!bound_ || !bound_->arrays.contains(name))
        throw InputError(fmt::format("--print: no --arg gives a buffer or image named `{}`", name));
    answer_.lacks_arguments = program_ && !bound_;

    for (const std::string& constant : launch_.constants) append(words, {"--constant", constant});
    if (options_.registers) append(words, {"--registers", std::to_string(*options_.registers)});
    if (options_.opts_in_to_shared) words.emplace_back("--opt-in-shared");
    append(words, launch_.build_words);
    recorder_.begin({}, "explain", words);
  }

  /// What the runtime would report, were the launch given to it.
  void report_verdict(const Explanation& explanation) {
    const Question& question = answer_.question;
    std::vector<Finding> findings =
        launch_hazards(question.shape, question.needs, explanation.device, question.api);
    if (const auto& refusal = explanation.refusal) {
      findings.push_back(
          {.kind = Kind::invalid_launch,
           .message = refusal->message,
           .location = program_ && refusal->parameter ? program_->locate(*refusal->parameter) : std::nullopt,
           .notes = refusal->notes,
           .help = refusal->help,
           .identity = fmt::format("rule {}", static_cast<unsigned>(refusal->fault))});
    }
    for (Finding& finding : findings) {
      finding.kernel = question.kernel.name;
      if (program_ && !finding.location) finding.location = program_->locate(question.kernel.position);
      if (launch_.check.all_devices) finding.devices = {explanation.device.name};
      device_.report(std::move(finding));
    }
  }

  void run() {
    const Question& question = answer_.question;
    Observations observations;
    watch(*bound_, question.kernel, observations);
    auto prepared = device_.prepare_launch(
        program_, kernel_, shape_on(question, question.shape, device_.profile()), bound_->arguments, {});
    LaunchCommand* const command = std::get_if<LaunchCommand>(&prepared);
    if (command == nullptr) return;
    command->observations = &observations;
    const std::shared_ptr<Queue> queue = device_.create_queue(QueueOrder::in_order);
    queue->submit(std::move(*command), {}, "launch", {});
    queue->finish({});
    read_back(*bound_, device_);
    for (const std::string& name : launch_.prints)
      print_output(fmt::format("{} = {}\n", name, bound_->arrays.at(name).format()));
    answer_.measurement = measure(observations, program_->module().sources);
  }

  const ExplainOptions& options_;
  const LaunchOptions& launch_;
  Recorder& recorder_;
  Device device_;
  std::shared_ptr<Program> program_;  ///< Null if there is no file.
  std::size_t kernel_ = 0;
  Answer answer_;
  std::optional<BoundArguments> bound_;
};

Answer answer_until_stopped(const ExplainOptions& options, Recorder& recorder) {
  const ApiRules api = api_of(options);
  std::unique_ptr<StopWatcher> watcher = recorder.watch_build_of(options.launch.file);
  std::optional<KernelModule> module;
  if (!options.launch.file.empty()) module = build_kernel_file(options.launch);
  if (!watcher) watcher = recorder.watch_for_stop();
  return Explainer(options, api, std::move(module), recorder).answer();
}

}  // namespace

void declare(OptionTable& table, ExplainOptions& options) {
  table.describe("gridsan explain [OPTION...] [FILE]", footer);
  table.single("--api", "opencl|cuda|metal|sycl", "Whose rules and words apply, where there is no file",
               [&](const std::string& name) { options.api = api_named(name); });
  table.single("--registers", "N", "For each thread, as the vendor's compiler reports them",
               [&](const std::string& text) { options.registers = parse_registers(text); });
  table.flag("--opt-in-shared", "The kernel has asked for all the shared memory that a CUDA block can have",
             options.opts_in_to_shared);
  declare_launch_options(table, options.launch);
}

void complete(const OptionTable& table, ExplainOptions& options) {
  LaunchOptions& launch = options.launch;
  const Words files = table.take_files({"-cl-", "-std="}, launch.build_words);
  if (files.size() > 1)
    throw InputError(
        fmt::format("`gridsan explain` takes one file, but got `{}` and `{}`", files[0], files[1]));
  if (!files.empty()) launch.file = files.front();
  if (launch.check.all_devices) launch.check.settings.device.clear();
  if (files.empty() && (launch.kernel || !launch.arguments.empty() || !launch.constants.empty()))
    throw InputError("--kernel, --arg and --constant need a kernel's file");
  if (!launch.check.sweep.axes().empty() || !launch.saves.empty())
    throw InputError("--sweep and --save are for `gridsan launch`");
}

int execute(const ExplainOptions& options) {
  Recorder recorder(options.launch.check);
  try {
    const Answer answer = answer_until_stopped(options, recorder);
    print_output(
        render_answer_text(answer, {.colour = standard_error_style().colour && isatty(STDOUT_FILENO) == 1}));
    recorder.add_to_report(render_answer_json(answer));
    return recorder.conclude(exit_clean);
  } catch (const Interrupted& interrupted) {
    return recorder.conclude_interrupted(interrupted.signal);
  }
}

}  // namespace gridsan
