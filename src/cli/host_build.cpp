#include "cli/host_build.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/source_kinds.hpp"
#include "support/input_error.hpp"

namespace gridsan {
namespace {

constexpr const char* c_compiler = "clang-22";
constexpr const char* cpp_compiler = "clang++-22";

SourceKind kind_of_host_source(const std::string& path) {
  const SourceKind kind = kind_of_source(path);
  if (kind == SourceKind::opencl_c)
    throw InputError(
        fmt::format("`{0}` holds kernels, not a program\nrun one with `gridsan launch {0}`", path));
  if (kind == SourceKind::unknown) {
    throw InputError(fmt::format(
        "`{0}` is no C or C++ source\nto run an existing program, write `gridsan run -- {0}`", path));
  }
  if (kind != SourceKind::linker_input) require_supported_api(path);
  return kind;
}

/// Each language takes only its own `-std=`, so that one command can hold both.
bool applies_to(const std::string& flag, SourceKind kind) {
  if (flag.starts_with("-Wl,")) return false;
  return !flag.starts_with("-std=") || (flag.find("++") != std::string::npos) == (kind == SourceKind::cpp);
}

Words compile_command(const std::string& source, SourceKind kind, const Words& flags,
                      const std::string& object) {
  // The OpenCL headers remark on every program that names no version, or uses an older one.
  Words command{c_compiler, "-c", "-g", "-pthread", "-Wno-#pragma-messages", "-Wno-deprecated-declarations"};
  if (kind == SourceKind::c) {
    // What the GCC of its day accepted with a warning.
    command.insert(command.end(), {"-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
                                   "-Wno-error=incompatible-pointer-types", "-Wno-error=int-conversion",
                                   "-Wno-error=incompatible-function-pointer-types"});
  }
  for (const std::string& flag : flags)
    if (applies_to(flag, kind)) command.push_back(flag);
  command.insert(command.end(), {"-x", kind == SourceKind::c ? "c" : "c++", source, "-o", object});
  return command;
}

void append_link_flags(const RunOptions& options, Words& command) {
  for (const std::string& flag : options.compile_flags)
    if (flag.starts_with("-Wl,") || flag.starts_with("-f")) command.push_back(flag);
  for (const std::string& flag : options.link_flags) {
    command.push_back(flag);
    if (flag.starts_with("-L"))
      command.insert(command.end(),
                     {"-Xlinker", "-rpath=" + std::filesystem::absolute(flag.substr(2)).string()});
  }
  command.insert(command.end(), {"-pthread", "-lOpenCL", "-lm"});
}

void run_tool(const Words& command, Supervisor& supervisor, const std::string& failure) {
  const Ending ending = supervisor.run(command);
  if (ending.status != 0 || ending.signal != 0) throw InputError(failure);
}

}  // namespace

std::string build_host_program(const RunOptions& options, const std::string& folder, Supervisor& supervisor) {
  std::string program =
      fmt::format("{}/{}.out", folder, std::filesystem::path(options.sources.front()).stem().string());
  Words link{c_compiler, "-fuse-ld=lld", "-o", program};
  for (const std::string& source : options.sources) {
    const SourceKind kind = kind_of_host_source(source);
    if (kind != SourceKind::c) link.front() = cpp_compiler;
    if (kind == SourceKind::linker_input) {
      link.push_back(std::filesystem::absolute(source));
      continue;
    }
    const std::string object = fmt::format("{}/{}.o", folder, link.size());
    run_tool(compile_command(source, kind, options.compile_flags, object), supervisor,
             fmt::format("`{}` does not compile", source));
    link.push_back(object);
  }
  append_link_flags(options, link);
  run_tool(link, supervisor, "the program does not link");
  return program;
}

}  // namespace gridsan
