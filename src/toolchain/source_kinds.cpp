#include "toolchain/source_kinds.hpp"

#include <filesystem>
#include <optional>

#include "support/text.hpp"
#include "support/text_file.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

Words included_names(const std::string& path) {
  const std::string text = read_text_file(path);
  Words names;
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).starts_with('#') || !starts_with_any(trim(trim(line).substr(1)), {"include", "import"}))
      continue;
    const std::size_t start = line.find_first_of("<\"");
    if (start != std::string_view::npos)
      names.emplace_back(line.substr(start + 1, line.find_first_of(">\"", start + 1) - start - 1));
  }
  return names;
}

std::optional<HostApi> api_of_header(const std::string& name) {
  const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (name == "sycl/sycl.hpp" || name == "CL/sycl.hpp") return HostApi::sycl;
  if (has("Metal/Metal.h") || has("Metal.hpp")) return HostApi::metal;
  if (has("cuda_runtime") || has("cuda.h")) return HostApi::cuda;
  return std::nullopt;
}

}  // namespace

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

Words own_files_of(const std::string& path, const Words& flags) {
  Words files{path};
  std::set<fs::path> seen;
  for (std::size_t next = 0; next < files.size(); ++next) {
    std::vector<fs::path> folders{fs::path(files[next]).parent_path()};
    for (const std::string& flag : flags)
      if (flag.starts_with("-I") && !flag.starts_with("-I/usr/")) folders.emplace_back(flag.substr(2));
    for (const std::string& name : included_names(files[next])) {
      std::error_code error;
      const auto folder = std::ranges::find_if(
          folders, [&](const fs::path& each) { return fs::is_regular_file(each / name, error); });
      if (folder != folders.end() && !api_of_header(name) &&
          seen.insert(fs::canonical(*folder / name, error)).second)
        files.push_back(*folder / name);
    }
  }
  return files;
}

std::set<HostApi> apis_of_source(const std::string& path, const Words& flags) {
  std::set<HostApi> apis;
  const SourceKind kind = kind_of_source(path);
  if (kind == SourceKind::cuda) apis.insert(HostApi::cuda);
  if (kind == SourceKind::metal || kind == SourceKind::objective_c || kind == SourceKind::objective_cpp)
    apis.insert(HostApi::metal);
  for (const std::string& file : own_files_of(path, flags)) {
    for (const std::string& name : included_names(file)) {
      // A header that several ports of a program share names every API, so there CUDA's does not count.
      const std::optional api = api_of_header(name);
      if (api && (file == path || (api != HostApi::cuda && kind == SourceKind::cpp))) apis.insert(*api);
    }
  }
  return apis;
}

}  // namespace gridsan
