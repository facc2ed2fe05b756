#include "cli/kernel_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "cli/toolchain.hpp"
#include "frontend/cuda/compile.hpp"
#include "frontend/opencl/compile.hpp"
#include "report/style.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

Words build_flags(const Words& build_words) {
  Words options;
  for (auto word = build_words.begin(); word != build_words.end(); ++word) {
    const std::vector more = *word == "--build-options" ? opencl::split_options(*++word) : std::vector{*word};
    options.insert(options.end(), more.begin(), more.end());
  }
  return options;
}

KernelModule build_opencl(const LaunchOptions& options, const DeviceProfile& device) {
  if (options.shared_bytes)
    throw InputError("--shared-bytes is for CUDA\nin OpenCL, --arg gives the size of each `local` parameter");
  const opencl::Source source{.name = options.file,
                              .text = read_file(options.file, most_source_bytes),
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
  const std::string blob = Toolchain(std::move(build), /*uses_cuda=*/true, supervisor)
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

bool is_called(const KernelSignature& kernel, const std::string& name, bool exactly) {
  return kernel.name == name || kernel.symbol == name || (!exactly && short_name(kernel) == name);
}

/// Overloads can only be told apart by their symbols.
std::string list_choices(const std::vector<KernelSignature>& kernels) {
  std::string choices;
  for (const KernelSignature& kernel : kernels) {
    const bool is_overloaded = std::ranges::count(kernels, kernel.name, &KernelSignature::name) > 1;
    choices += "\n  " + shell_command(Words{"--kernel", is_overloaded ? kernel.symbol : kernel.name});
  }
  return choices;
}

}  // namespace

const ApiRules& api_of_kernel_file(const std::string& path) {
  if (kind_of_source(path) == SourceKind::opencl_c) return opencl_rules;
  if (kind_of_source(path) == SourceKind::cuda) return cuda_rules;
  throw InputError(
      fmt::format("`{}` is no .cl or .cu file\n`gridsan launch` takes a kernel's source, and `gridsan run` a "
                  "whole program",
                  path));
}

KernelModule build_kernel_file(const LaunchOptions& options) {
  const ApiRules& api = api_of_kernel_file(options.file);
  const DeviceProfile device = chosen_profile(options.check, api);
  return &api == &cuda_rules ? build_cuda(options, device) : build_opencl(options, device);
}

std::size_t choose_kernel(const std::vector<KernelSignature>& kernels, const LaunchOptions& options) {
  if (kernels.empty()) {
    const bool has_templates = kind_of_source(options.file) == SourceKind::cuda;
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
  throw InputError(fmt::format("`{}` has {}; choose one:{}", options.file, fault, list_choices(kernels)));
}

}  // namespace gridsan
