#include "cli/source_kinds.hpp"

#include <fmt/core.h>

#include "cli/not_supported.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace gridsan {
namespace {

[[noreturn]] void refuse_language(std::string_view language, const std::string& path) {
  refuse_as_not_supported(fmt::format("`{}`: {}", path, language));
}

}  // namespace

SourceKind kind_of_source(const std::string& path) {
  const std::string extension = lower_case(split(path, '.').back());
  if (extension == "cu") return SourceKind::cuda;
  if (extension == "metal" || extension == "m" || extension == "mm") refuse_language("Metal", path);
  if (extension == "cl" || extension == "ocl") return SourceKind::opencl_c;
  if (extension == "c") return SourceKind::c;
  if (extension == "cpp" || extension == "cc" || extension == "cxx") return SourceKind::cpp;
  if (extension == "o" || extension == "a" || extension == "so") return SourceKind::linker_input;
  return SourceKind::unknown;
}

bool includes_cuda(const std::string& path) {
  const std::string text = read_file(path, most_source_bytes);
  bool found = false;
  for (const std::string_view line : split(text, '\n')) {
    const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    if (!trim(line).starts_with('#') || !(has("include") || has("import"))) continue;
    if (has("/sycl.hpp")) refuse_language("SYCL", path);
    if (has("Metal/Metal.h") || has("Metal.hpp")) refuse_language("Metal", path);
    found = found || has("cuda_runtime") || has("cuda.h");
  }
  return found;
}

}  // namespace gridsan
