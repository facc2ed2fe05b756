#include "cli/source_kinds.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "cli/not_supported.hpp"
#include "frontend/opencl/compile.hpp"
#include "report/style.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

constexpr std::size_t most_source_bytes = std::size_t{64} << 20U;

[[noreturn]] void refuse_language(std::string_view language, const std::string& path) {
  refuse_as_not_supported(fmt::format("`{}`: {}", path, language));
}

std::vector<std::string> opencl_options(const std::vector<std::string>& build_words) {
  std::vector<std::string> options;
  for (auto word = build_words.begin(); word != build_words.end(); ++word) {
    const std::vector more = *word == "--build-options" ? opencl::split_options(*++word) : std::vector{*word};
    options.insert(options.end(), more.begin(), more.end());
  }
  return options;
}

}  // namespace

SourceKind kind_of_source(const std::string& path) {
  const std::string extension = lower_case(split(path, '.').back());
  if (extension == "cu") refuse_language("CUDA", path);
  if (extension == "metal" || extension == "m" || extension == "mm") refuse_language("Metal", path);
  if (extension == "cl" || extension == "ocl") return SourceKind::opencl_c;
  if (extension == "c") return SourceKind::c;
  if (extension == "cpp" || extension == "cc" || extension == "cxx") return SourceKind::cpp;
  if (extension == "o" || extension == "a" || extension == "so") return SourceKind::linker_input;
  return SourceKind::unknown;
}

void require_supported_api(const std::string& path) {
  const std::string text = read_file(path, most_source_bytes);
  for (const std::string_view line : split(text, '\n')) {
    const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    if (!trim(line).starts_with('#') || !(has("include") || has("import"))) continue;
    if (has("/sycl.hpp")) refuse_language("SYCL", path);
    if (has("Metal/Metal.h") || has("Metal.hpp")) refuse_language("Metal", path);
  }
}

const ApiRules& api_of_kernel_file(const std::string& path) {
  if (kind_of_source(path) == SourceKind::opencl_c) return opencl_rules;
  throw InputError(
      fmt::format("`{}` is no .cl file\n`gridsan launch` takes a kernel's source, and `gridsan run` a "
                  "whole program",
                  path));
}

KernelModule build_kernel_file(const std::string& path, const std::vector<std::string>& build_words,
                               const DeviceProfile& device) {
  const opencl::Source source{.name = path,
                              .text = read_file(path, most_source_bytes),
                              .options = opencl_options(build_words),
                              .colour = standard_error_style().colour};
  opencl::BuildResult built = opencl::build(source, opencl::target_of(device));
  if (!built.log.empty() && !built.log.ends_with('\n')) built.log += '\n';
  write_all(STDERR_FILENO, built.log);
  if (built.status != opencl::BuildStatus::ok) throw InputError(fmt::format("`{}` does not compile", path));
  return std::move(built.module);
}

}  // namespace gridsan
