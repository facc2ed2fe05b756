#include "toolchain/build_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "support/input_error.hpp"
#include "toolchain/metal_host.hpp"
#include "toolchain/toolchain.hpp"

namespace gridsan {
namespace {

/// Throws InputError if a file is no part of a program.
std::set<HostApi> apis_of_program(const Words& sources, const Words& flags) {
  std::set<HostApi> apis;
  for (const std::string& path : sources) {
    const SourceKind kind = kind_of_source(path);
    if (kind == SourceKind::opencl_c || (kind == SourceKind::metal && sources.size() == 1))
      throw InputError(
          fmt::format("`{0}` holds kernels, not a program\nrun one with `gridsan launch {0}`", path));
    if (kind == SourceKind::unknown) {
      throw InputError(
          fmt::format("`{0}` is no C, C++, Objective-C or CUDA source\nto run an existing program, write "
                      "`gridsan run -- {0}`",
                      path));
    }
    if (kind != SourceKind::linker_input) apis.merge(apis_of_source(path, flags));
  }
  return apis;
}

BuildOptions build_options(const ProgramRecipe& recipe) {
  const auto cuda_files = std::ranges::count(recipe.sources, SourceKind::cuda, kind_of_source);
  BuildOptions build{.flags = recipe.compile_flags,
                     .headers = cuda_headers_or_default(recipe.cuda_headers),
                     .is_relocatable = cuda_files > 1};
  if (cuda_files != 0) build.architecture = architecture_of(recipe.device_for(cuda_rules));
  return build;
}

}  // namespace

std::string build_program(const ProgramRecipe& recipe, const RunTool& run_tool,
                          const ScratchFolder& scratch) {
  const std::set apis = apis_of_program(recipe.sources, recipe.compile_flags);
  MetalParts metal;
  if (apis.contains(HostApi::metal)) {
    recipe.device_for(metal_rules);  // It may lack Metal.
    metal = build_metal_parts(recipe.sources, recipe.compile_flags, run_tool, scratch);
  }

  BuildOptions build = build_options(recipe);
  build.is_sycl = apis.contains(HostApi::sycl) || std::ranges::count(build.flags, "-fsycl") != 0;
  if (build.is_sycl) recipe.device_for(sycl_rules);  // It may lack SYCL.
  append(build.flags, metal.compile_flags);
  Toolchain toolchain(std::move(build), apis.contains(HostApi::cuda), run_tool);
  Words inputs;
  for (const std::string& source : recipe.sources)
    if (const SourceKind kind = kind_of_source(source); !is_metals_own(kind))
      inputs.push_back(toolchain.to_object(source, kind));
  append(inputs, recipe.link_flags);
  append(inputs, metal.link_inputs);
  std::string program = scratch.file(std::filesystem::path(recipe.sources.front()).stem().string() + ".out");
  toolchain.link(inputs, program);
  return program;
}

}  // namespace gridsan
