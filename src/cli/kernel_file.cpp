#include "cli/kernel_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "cli/metal_file.hpp"
#include "cli/supervised_tools.hpp"
#include "frontend/cuda/compile.hpp"
#include "frontend/opencl/compile.hpp"
#include "report/style.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"
#include "toolchain/toolchain.hpp"

namespace gridsan {
namespace {

KernelModule build_opencl(const LaunchOptions& options, const DeviceProfile& device) {
  if (options.shared_bytes)
    throw InputError("--shared-bytes is for CUDA\nin OpenCL, --arg gives the size of each `local` parameter");
  const opencl::Source source{.name = options.file,
                              .text = read_text_file(options.file),
                              .options = build_flags(options.build_words),
                              .colour = standard_error_style().colour};
  opencl::BuildResult built = opencl::build(source, opencl::target_of(device));
  if (!built.log.empty() && !built.log.ends_with('\n')) built.log += '\n';
  write_all(STDERR_FILENO, built.log);
  if (built.status != opencl::BuildStatus::ok)
    throw InputError(fmt::format("`{}` does not compile", options.file));
  return std::move(built.module);
}

KernelModule build_cuda(const LaunchOptions& options, const DeviceProfile& device) {
  BuildOptions build = parse_nvcc_flags(build_flags(options.build_words)).build;
  if (options.check.cuda_headers) build.headers = *options.check.cuda_headers;
  build.architecture = architecture_of(device);

  // Taking the address of a template instantiates it.
  const std::string name = options.kernel.value_or("");
  const bool is_template = name.find('<') != std::string::npos;
  const std::string choice =
      fmt::format("#line 1 \"--kernel\"\n__device__ void* {} = (void*)\n#line 1\n{};\n",
                  cuda::chosen_kernel_variable, name);
  Supervisor supervisor;
  const std::string blob = Toolchain(std::move(build), /*uses_cuda=*/true, tools_under(supervisor))
                               .compile_device_side(options.file, is_template ? choice : "");
  KernelModule module = cuda::compile(std::vector<std::string_view>{blob}).module;
  if (is_template)
    for (KernelSignature& kernel : module.kernels) kernel.name = name;
  return module;
}

/// `reduce` for `sums::reduce<float>`.
std::string_view short_name(const KernelSignature& kernel) {
  return split(split(kernel.name, '<').front(), ':').back();
}

/// Overloads can only be told apart by their symbols. Of a long list, it gives the names that are most like
/// `wanted`.
std::string list_choices(const std::vector<KernelSignature>& kernels, std::string_view wanted) {
  constexpr std::size_t most_choices = 40;
  std::vector<const KernelSignature*> shown;
  shown.reserve(kernels.size());
  for (const KernelSignature& kernel : kernels) shown.push_back(&kernel);
  if (shown.size() > most_choices) {
    std::ranges::sort(shown, std::greater(), [&](const KernelSignature* kernel) {
      return std::tuple(kernel->name.find(wanted) != std::string::npos,
                        std::ranges::mismatch(wanted, kernel->name).in1 - wanted.begin(),
                        &kernels.back() - kernel);
    });
    shown.resize(most_choices);
  }
  std::string choices;
  for (const KernelSignature* each : shown) {
    const KernelSignature& kernel = *each;
    const bool is_overloaded = std::ranges::count(kernels, kernel.name, &KernelSignature::name) > 1;
    choices += "\n  " + shell_command(Words{"--kernel", is_overloaded ? kernel.symbol : kernel.name});
  }
  return shown.size() == kernels.size()
             ? choices
             : choices + fmt::format("\n  and {} more", kernels.size() - shown.size());
}

}  // namespace

Words build_flags(const Words& build_words) {
  Words options;
  for (auto word = build_words.begin(); word != build_words.end(); ++word) {
    const std::vector more = *word == "--build-options" ? opencl::split_options(*++word) : std::vector{*word};
    options.insert(options.end(), more.begin(), more.end());
  }
  return options;
}

bool is_called(const KernelSignature& kernel, const std::string& name, bool exactly) {
  return kernel.name == name || kernel.symbol == name || (!exactly && short_name(kernel) == name);
}

const ApiRules& api_of_kernel_file(const std::string& path) {
  if (kind_of_source(path) == SourceKind::opencl_c) return opencl_rules;
  if (kind_of_source(path) == SourceKind::cuda) return cuda_rules;
  if (kind_of_source(path) == SourceKind::metal) return metal_rules;
  throw InputError(fmt::format(
      "`{}` is no .cl, .cu or .metal file\n`gridsan launch` takes a kernel's source, and `gridsan run` a "
      "whole program",
      path));
}

KernelModule build_kernel_file(const LaunchOptions& options) {
  const ApiRules& api = api_of_kernel_file(options.file);
  if (&api == &metal_rules) return build_metal_file(options);
  if (!options.constants.empty())
    throw InputError("--constant is for Metal's function constants\n-D defines a macro");
  const DeviceProfile device = chosen_profile(options.check, api);
  return &api == &cuda_rules ? build_cuda(options, device) : build_opencl(options, device);
}

std::size_t choose_kernel(const std::vector<KernelSignature>& kernels, const LaunchOptions& options) {
  if (kernels.empty()) {
    const bool has_templates = kind_of_source(options.file) != SourceKind::opencl_c;
    throw InputError(
        fmt::format("`{}` has no kernel{}", options.file,
                    has_templates ? "\na template needs its arguments: --kernel 'name<float>'" : ""));
  }
  std::size_t matches = kernels.size();
  for (const bool exactly : {true, false}) {
    const auto is_wanted = [&](const KernelSignature& kernel) {
      return !options.kernel || is_called(kernel, *options.kernel, exactly);
    };
    matches = std::ranges::count_if(kernels, is_wanted);
    if (matches == 1) return std::ranges::find_if(kernels, is_wanted) - kernels.begin();
  }
  const std::string fault = (matches == 0 ? "no kernel" : counted(matches, "kernel")) +
                            (options.kernel ? fmt::format(" named `{}`", *options.kernel) : "");
  throw InputError(fmt::format("`{}` has {}; choose one:{}", options.file, fault,
                               list_choices(kernels, options.kernel.value_or(""))));
}

}  // namespace gridsan
