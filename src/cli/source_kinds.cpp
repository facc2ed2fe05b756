#include "cli/source_kinds.hpp"

#include "support/files.hpp"
#include "support/text.hpp"

namespace gridsan {

SourceKind kind_of_source(const std::string& path) {
  const std::string extension = lower_case(split(path, '.').back());
  if (extension == "cu") return SourceKind::cuda;
  if (extension == "metal") return SourceKind::metal;
  if (extension == "m") return SourceKind::objective_c;
  if (extension == "mm") return SourceKind::objective_cpp;
  if (extension == "cl" || extension == "ocl") return SourceKind::opencl_c;
  if (extension == "c") return SourceKind::c;
  if (extension == "cpp" || extension == "cc" || extension == "cxx") return SourceKind::cpp;
  if (extension == "o" || extension == "a" || extension == "so") return SourceKind::linker_input;
  return SourceKind::unknown;
}

std::set<HostApi> apis_of_source(const std::string& path) {
  const std::string text = read_file(path, most_source_bytes);
  std::set<HostApi> apis;
  const SourceKind kind = kind_of_source(path);
  if (kind == SourceKind::cuda) apis.insert(HostApi::cuda);
  if (kind == SourceKind::metal || kind == SourceKind::objective_c || kind == SourceKind::objective_cpp)
    apis.insert(HostApi::metal);
  for (const std::string_view line : split(text, '\n')) {
    const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    if (!trim(line).starts_with('#') || !(has("include") || has("import"))) continue;
    if (has("/sycl.hpp")) apis.insert(HostApi::sycl);
    if (has("Metal/Metal.h") || has("Metal.hpp")) apis.insert(HostApi::metal);
    if (has("cuda_runtime") || has("cuda.h")) apis.insert(HostApi::cuda);
  }
  return apis;
}

}  // namespace gridsan
