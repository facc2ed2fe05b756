#include "cli/metal_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/kernel_file.hpp"
#include "report/style.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"
#include "toolchain/source_kinds.hpp"
#include "values/arguments.hpp"

namespace gridsan {
namespace {

using metal::FunctionConstant;

[[noreturn]] void refuse_source(const LaunchOptions& options) {
  throw InputError(fmt::format("`{}` does not compile", options.file));
}

std::string choose_function(const metal::Library& library, const LaunchOptions& options) {
  std::vector<KernelSignature> choices;
  for (const metal::Function& function : library.functions())
    if (function.stage == metal::Stage::kernel || function.name == options.kernel)
      choices.push_back({.name = function.name, .symbol = function.name});
  return choices[choose_kernel(choices, options)].name;
}

std::string advice(const FunctionConstant& constant) {
  std::string example = constant.type_name.starts_with("bool") ? "true" : "1";
  const std::string more = "," + example;
  for (std::size_t lane = 1; lane < constant.layout.scalars.size(); ++lane) example += more;
  return fmt::format("\n  `{0} {1}`, for example: --constant {1}={2}", constant.type_name, constant.name,
                     example);
}

/// `given` is NAME=VALUE, or INDEX=VALUE.
void read_constant(std::string_view given, const std::vector<FunctionConstant>& declared,
                   metal::ConstantValues& values) {
  const std::size_t equals = given.find('=');
  const std::string_view name = trim(given.substr(0, equals));
  const auto constant = std::ranges::find_if(declared, [&](const FunctionConstant& each) {
    return each.name == name || each.index == parse_number<std::uint32_t>(name);
  });
  if (equals == std::string_view::npos || constant == declared.end()) {
    std::string choices;
    for (const FunctionConstant& each : declared) choices += advice(each);
    throw InputError("this is not NAME=VALUE for a function constant of the file" +
                     (choices.empty() ? ", which has none" : choices));
  }
  const auto [value, is_new] = values.try_emplace(constant->index, constant->layout.size, '\0');
  if (!is_new) throw InputError(fmt::format("`{}` already has a value", constant->name));
  try {
    write_numbers(given.substr(equals + 1), {}, constant->layout,
                  reinterpret_cast<std::byte*>(value->second.data()));
  } catch (const InputError& error) {
    throw InputError(error.what() + advice(*constant));
  }
}

void require_constants(const metal::Library& library, const std::string& kernel,
                       const metal::ConstantValues& values) {
  if (values.size() == library.constants().size()) return;
  std::string missing;
  for (const FunctionConstant& constant : library.constants_of(kernel))
    if (constant.is_required && !values.contains(constant.index)) missing += advice(constant);
  if (!missing.empty())
    throw InputError(
        fmt::format("`{}` needs a value for each of these function constants:{}", kernel, missing));
}

Finding describe_unsupported(const metal::Library& library, const std::string& kernel, std::string_view log) {
  const SourcePosition& place =
      std::ranges::find(library.functions(), kernel, &metal::Function::name)->position;
  const std::vector<std::string_view> reasons = split(trim(log), '\n');
  return {.kind = Kind::unsupported,
          .message = std::string(reasons.front()),
          .location = Location{.file = place.file, .line = place.line, .column = place.column},
          .notes = {reasons.begin() + 1, reasons.end()},
          .kernel = kernel};
}

}  // namespace

metal::ConstantValues read_constants(const metal::Library& library, const Words& words) {
  metal::ConstantValues values;
  for (const std::string& given : words) {
    try {
      read_constant(given, library.constants(), values);
    } catch (const InputError& error) {
      throw InputError(fmt::format("--constant {}: {}", given, error.what()));
    }
  }
  return values;
}

std::unique_ptr<metal::Library> open_metal_file(const LaunchOptions& options) {
  if (options.shared_bytes)
    throw InputError(
        "--shared-bytes is for CUDA\nin Metal, --arg gives the size of each `threadgroup` parameter");
  metal::Source source{.name = options.file,
                       .text = read_text_file(options.file),
                       .options = build_flags(options.build_words),
                       .colour = standard_error_style().colour};
  if (options.kernel && options.kernel->find('<') != std::string::npos)
    source.instantiations = {*options.kernel};
  auto library = std::make_unique<metal::Library>(std::move(source));
  write_all(STDERR_FILENO, library->log());
  if (!library->is_valid()) refuse_source(options);
  return library;
}

KernelModule build_metal_file(const LaunchOptions& options) {
  const std::unique_ptr<metal::Library> opened = open_metal_file(options);
  const metal::Library& library = *opened;
  const metal::BuildRequest request{.kernels = {choose_function(library, options)},
                                    .constants = read_constants(library, options.constants),
                                    .spreads_argument_buffers = true};
  require_constants(library, request.kernels.front(), request.constants);

  metal::BuildResult built = library.build(request);
  if (built.status == metal::BuildResult::Status::unsupported)
    throw UnsupportedKernel(describe_unsupported(library, request.kernels.front(), built.log));
  write_all(STDERR_FILENO, built.log);
  if (built.status != metal::BuildResult::Status::ok) refuse_source(options);
  return std::move(built.module);
}

}  // namespace gridsan
