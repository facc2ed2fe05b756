#include "toolchain/cuda_headers.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#include "support/input_error.hpp"
#include "support/text.hpp"
#include "toolchain/installation.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> names{"auto", "own", "toolkit"};
constexpr const char* choice_variable = "GRIDSAN_CUDA_HEADERS";

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

std::vector<fs::path> likely_toolkits() {
  std::vector<fs::path> roots{variable("CUDA_HOME"), variable("CUDA_PATH")};
  for (const fs::path folder : split(variable("PATH"), ':')) {
    std::error_code error;
    roots.push_back(fs::canonical(folder / "nvcc", error).parent_path().parent_path());
  }
  roots.emplace_back("/usr/local/cuda");
  return roots;
}

}  // namespace

CudaHeaders parse_cuda_headers(std::string_view name) {
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) throw InputError(fmt::format("`{}` is none of auto, own and toolkit", name));
  return static_cast<CudaHeaders>(found - names.begin());
}

std::string_view name_of(CudaHeaders choice) { return names.at(static_cast<std::size_t>(choice)); }

CudaHeaders cuda_headers_or_default(std::optional<CudaHeaders> chosen) {
  const std::string_view name = variable(choice_variable);
  if (chosen || name.empty()) return chosen.value_or(CudaHeaders::automatic);
  try {
    return parse_cuda_headers(name);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", choice_variable, error.what()));
  }
}

HeaderSet own_headers() {
  // Programs and CMake take this macro as the sign of a CUDA compiler. The toolkit's headers would take it as
  // the sign of nvcc's extensions, so they do not get it.
  return {.folders = {installed("include/cuda")},
          .macros = {"-D__NVCC__"},
          .prelude = installed("include/cuda/cuda_runtime.h")};
}

std::optional<HeaderSet> toolkit_headers() {
  for (const fs::path& root : likely_toolkits()) {
    if (root.empty() || !is_there(root / "include/crt/host_defines.h")) continue;
    return HeaderSet{.is_own = false,
                     .folders = {installed("include/cuda-toolkit"), root / "include", root / "include/cccl"},
                     .prelude = installed("include/cuda-toolkit/gridsan_toolkit.h")};
  }
  return std::nullopt;
}

bool holds_cuda_headers(const std::string& folder) {
  return is_there(fs::path(folder) / "cuda_runtime_api.h") && is_there(fs::path(folder) / "driver_types.h");
}

}  // namespace gridsan
