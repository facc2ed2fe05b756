#include "cli/check_jobs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/kernel_file.hpp"
#include "cli/supervised_tools.hpp"
#include "toolchain/source_kinds.hpp"
#include "toolchain/sycl_source.hpp"

namespace gridsan {
namespace {

/// What chooses this kernel alone. A template's name must be C++ too, which that of a lambda is not.
std::string command_name(const std::vector<KernelSignature>& kernels, const KernelSignature& kernel) {
  const bool is_unique = std::ranges::count(kernels, kernel.name, &KernelSignature::name) == 1;
  const bool is_spellable =
      kernel.name.find('<') == std::string::npos || kernel.name.find_first_of("{'$") == std::string::npos;
  return is_unique && is_spellable ? kernel.name : kernel.symbol;
}

/// `adjust` completes the target.
CheckJob job_for(const std::shared_ptr<const KernelModule>& module, std::size_t index, const ApiRules& api,
                 LaunchOptions file, const CheckContext& context,
                 const std::function<void(Target&)>& adjust = {}) {
  const KernelSignature& kernel = module->kernels[index];
  file.kernel = command_name(module->kernels, kernel);
  return {
      .name = kernel.name,
      .place = place_of(kernel.position),
      .check = [=, file = std::move(file), &api, &context](const Budget& budget, const auto& on_progress) {
        Target target = make_target(*module, index, api, file, context);
        if (adjust) adjust(target);
        return check_kernel(target, Effort::everything, budget, on_progress);
      }};
}

std::vector<CheckJob> kernel_file_jobs(const LaunchOptions& file, const CheckContext& context) {
  const auto module = std::make_shared<const KernelModule>(build_kernel_file(file));
  std::vector<CheckJob> jobs;
  for (const std::size_t index : wanted_kernels(module->kernels, file))
    jobs.push_back(job_for(module, index, api_of_kernel_file(file.file), file, context));
  return jobs;
}

/// What SYCL's headers keep in a closure has no name of the user's, but a command must be able to pin it.
void name_parts(std::vector<Parameter>& parameters, const sycl::KernelTraits& traits) {
  std::set<std::string> taken;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    std::string& name = parameters[index].name;
    if (name.empty() || !taken.insert(name).second) name += fmt::format("_{}", index + 1);
  }
  for (const sycl::AccessorParts& accessor : traits.accessors) {
    const std::string& name = parameters[accessor.pointer].name;
    if (accessor.range) parameters[*accessor.range].name = name + ".range";
    if (accessor.extent) parameters[*accessor.extent].name = name + ".extent";
    if (accessor.offset) parameters[*accessor.offset].name = name + ".offset";
  }
}

void apply_traits(const sycl::KernelTraits& traits, Target& target) {
  for (const sycl::AccessorParts& each : traits.accessors)
    target.shaped_arrays.push_back({each.pointer, each.range, each.extent, each.offset});
  if (traits.form == sycl::KernelForm::single_task) {
    target.pins.group_size = target.pins.threads = Dim3{1, 1, 1};
    target.pins.groups.reset();
  }
  // With none given, each specialisation constant has its default.
  if (traits.constants)
    target.pins.arguments.try_emplace(target.module.kernels[target.kernel].parameters[*traits.constants].name,
                                      "0");
}

std::vector<CheckJob> sycl_jobs(const LaunchOptions& file, const CheckContext& context) {
  Supervisor supervisor;
  std::vector<sycl::DeviceCode> codes =
      sycl_device_code({file.file}, build_flags(file.build_words), tools_under(supervisor));
  sycl::DeviceCode code = codes.empty() ? sycl::DeviceCode{} : std::move(codes.front());
  for (std::size_t index = 0; index < code.traits.size(); ++index)
    name_parts(code.module.kernels[index].parameters, code.traits[index]);
  const auto module = std::make_shared<const KernelModule>(std::move(code.module));
  std::vector<CheckJob> jobs;
  for (const std::size_t index : wanted_kernels(module->kernels, file)) {
    jobs.push_back(job_for(module, index, sycl_rules, file, context,
                           [traits = code.traits[index]](Target& target) { apply_traits(traits, target); }));
  }
  return jobs;
}

bool is_sycl(const LaunchOptions& file) {
  return kind_of_source(file.file) == SourceKind::cpp &&
         apis_of_source(file.file, build_flags(file.build_words)).contains(HostApi::sycl);
}

}  // namespace

std::vector<std::size_t> wanted_kernels(const std::vector<KernelSignature>& kernels,
                                        const LaunchOptions& file) {
  // A template's name stands for each of its instances.
  for (const bool exactly : {true, false}) {
    std::vector<std::size_t> wanted;
    for (std::size_t index = 0; index < kernels.size(); ++index)
      if (!file.kernel || is_called(kernels[index], *file.kernel, exactly)) wanted.push_back(index);
    if (!wanted.empty()) return wanted;
  }
  try {
    return {choose_kernel(kernels, file)};
  } catch (const InputError& error) {
    throw NoSuchKernel(error.what());
  }
}

bool may_hold_kernels(const LaunchOptions& file) {
  const SourceKind kind = kind_of_source(file.file);
  return kind == SourceKind::opencl_c || kind == SourceKind::cuda || kind == SourceKind::metal ||
         is_sycl(file);
}

std::vector<CheckJob> jobs_for(const LaunchOptions& file, const CheckContext& context) {
  if (!may_hold_kernels(file))
    throw InputError(fmt::format("`{}` is no .cl, .cu or .metal file, and no SYCL source", file.file));
  if (is_sycl(file)) return sycl_jobs(file, context);
  return kind_of_source(file.file) == SourceKind::metal ? metal_jobs(file, context)
                                                        : kernel_file_jobs(file, context);
}

}  // namespace gridsan
