#include "toolchain/compiler_log.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>

#include "frontend/common/guarded.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

struct Advice {
  std::string_view upon;  ///< Words of the log.
  std::string_view text;
};

constexpr std::string_view no_extensions =
    "gridsan has standard SYCL 2020, and of the vendors' extensions only a few that its manual lists";
constexpr std::string_view no_openmp = "OpenMP needs Clang's own header and library: install libomp-22-dev";

constexpr std::array compile_advice{
    Advice{"kernel launch from __device__ or __global__ function",
           "gridsan has no dynamic parallelism, with or without -rdc: launch that kernel from the host"},
    Advice{"no template named 'texture'", "texture references left CUDA in version 12: use a texture object"},
    Advice{"'sycl/ext/", no_extensions},
    Advice{"in namespace 'sycl::ext", no_extensions},
    Advice{"'omp.h' file not found", no_openmp},
};

/// As they begin, since most come in several parts.
constexpr std::array nvidia_libraries{"cublas",   "cudnn", "cufft", "curand", "cusolver",
                                      "cusparse", "nccl",  "npp",   "nvjpeg", "nvrtc"};

std::string why_it_failed(const ToolLog& log) {
  if (log.mentions("LLVM ERROR: out of memory")) return failure_of_compiler(GuardedEnd::no_resources);
  if (log.text.empty() || log.mentions("PLEASE submit a bug report") || log.mentions("failed due to signal"))
    return failure_of_compiler(GuardedEnd::crashed);
  return log.text;
}

std::string advice_on(const ToolLog& log, const std::string& source) {
  for (const Advice& advice : compile_advice)
    if (log.mentions(advice.upon)) return fmt::format("\n{}", advice.text);
  if (starts_with_any(log.missing_header(), {"cu", "thrust/", "nv"}))
    return "\nif that header is the CUDA toolkit's, install one, and leave --cuda-headers at auto";
  return source.ends_with(".C") ? "\n`.C` is read as C, like `.c`; if this is C++, name it `.cpp`" : "";
}

}  // namespace

std::string ToolLog::missing_header() const {
  const std::size_t end = text.rfind("' file not found");
  if (end == std::string::npos) return {};
  const std::size_t start = text.rfind('\'', end - 1) + 1;
  return text.substr(start, end - start);
}

ToolLog run_logged(const RunTool& run_tool, const Words& command, const ScratchFolder& scratch) {
  const std::string file = scratch.file("log");
  return {run_tool(command, file), read_file(file)};
}

void conclude_compile(const ToolLog& log, const std::string& source) {
  write_all(STDERR_FILENO, log.has_succeeded ? log.text : why_it_failed(log));
  if (!log.has_succeeded)
    throw InputError(fmt::format("`{}` does not compile{}", source, advice_on(log, source)));
}

void conclude_link(const ToolLog& log) {
  write_all(STDERR_FILENO, log.text);
  if (log.has_succeeded) return;
  std::string message = "the program does not link";
  if (log.mentions("library -lomp")) message += fmt::format("\n{}", no_openmp);
  for (const char* library : nvidia_libraries) {
    if (!log.mentions(fmt::format("library -l{}", library))) continue;
    message +=
        fmt::format("\n{} is one of NVIDIA's compiled libraries, which cannot run under gridsan", library);
  }
  throw InputError(message);
}

}  // namespace gridsan
