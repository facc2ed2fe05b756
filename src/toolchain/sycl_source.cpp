// The toolchain's route for SYCL: Clang's front end, frontend/sycl/split.hpp, and Clang's back end.
#include "toolchain/sycl_source.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "frontend/sycl/split.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/stand_ins.hpp"
#include "toolchain/toolchain.hpp"

namespace gridsan {
namespace {

constexpr std::string_view whole_file = "whole.bc";

bool is_about_dependencies(const std::string& flag) { return flag.starts_with("-M"); }

/// The front end's output is not the object, so it is told what to call the file and its target.
Words dependency_flags(const Words& output_flags) {
  Words flags;
  std::ranges::copy_if(output_flags, std::back_inserter(flags), is_about_dependencies);
  if (flags.empty()) return flags;
  const auto lacks = [&](std::string_view option) {
    return std::ranges::none_of(flags, [&](const std::string& flag) { return flag.starts_with(option); });
  };
  const std::string& object = output_flags.back();
  if (lacks("-MT")) append(flags, {"-MQ", object});
  if (lacks("-MF")) append(flags, {"-MF", std::filesystem::path(object).replace_extension(".d")});
  return flags;
}

template <class Step>
auto or_input_error(const std::string& source, const Step& step) {
  try {
    return step();
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("cannot read the kernels of `{}`: {}", source, error.what()));
  }
}

}  // namespace

HeaderSet sycl_headers() {
  return {.folders = {installed("include/sycl")}, .prelude = installed("include/sycl/sycl/sycl.hpp")};
}

sycl::DeviceSide Toolchain::cut_sycl_kernels(const std::string& source, const Words& more) {
  Words flags{"-c", "-emit-llvm", "-o", scratch_.file(whole_file)};
  append(flags, more);
  append(flags, stand_in_flags(source, options_.flags, scratch_, [](const std::string&, std::string& text) {
           text = sycl::respell_attributes(text);
         }));
  const HeaderSet headers = sycl_headers();
  const Words common = clang_command(Pass::sycl, options_, &headers);
  const bool wants_prelude = apis_of_source(source, options_.flags).contains(HostApi::sycl);
  conclude_compile(attempt_with_prelude(source, common, wants_prelude ? &headers : nullptr, {}, flags),
                   source);

  sycl::DeviceSide device = or_input_error(source, [&] {
    return sycl::cut_device_side(read_file(scratch_.file(whole_file)), system_folders(headers));
  });
  std::string errors;
  for (const std::string& error : device.errors) errors += error + "\n";
  conclude_compile({errors.empty(), errors}, source);
  return device;
}

void Toolchain::compile_sycl(const std::string& source, const Words& output_flags) {
  const sycl::DeviceSide device = cut_sycl_kernels(source, dependency_flags(output_flags));
  const bool is_for_debugger = std::ranges::any_of(
      options_.flags, [](const std::string& flag) { return flag.starts_with("-g") && flag != "-g0"; });
  const std::string host_file = scratch_.file("host.bc");
  write_file(host_file, or_input_error(source, [&] {
               return sycl::finish_host_side(read_file(scratch_.file(whole_file)), device, is_for_debugger);
             }));
  Words command = back_end_command(options_);
  std::ranges::remove_copy_if(output_flags, std::back_inserter(command), is_about_dependencies);
  command.push_back(host_file);
  conclude_compile(attempt(command), source);
}

std::vector<sycl::DeviceCode> sycl_device_code(const Words& sources, const Words& compile_flags,
                                               const RunTool& run_tool) {
  Toolchain toolchain({.flags = compile_flags, .is_sycl = true}, /*uses_cuda=*/false, run_tool);
  std::vector<sycl::DeviceSide> sides;
  for (const std::string& source : sources) sides.push_back(toolchain.cut_sycl_kernels(source, {}));
  std::vector<sycl::DeviceCode> codes;
  for (std::size_t index = 0; index < sides.size(); ++index) {
    if (sides[index].blob.empty()) continue;
    std::vector<std::string_view> others;
    for (const sycl::DeviceSide& side : sides)
      if (side.has_external_functions && &side != &sides[index]) others.push_back(side.blob);
    codes.push_back(or_input_error(sources[index], [&] { return sycl::compile(sides[index].blob, others); }));
    if (codes.back().traits.empty()) codes.pop_back();
  }
  return codes;
}

}  // namespace gridsan
