#include "toolchain/toolchain.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "frontend/cuda/compile.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/precompiled_prelude.hpp"
#include "toolchain/stand_ins.hpp"
#include "toolchain/sycl_source.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view bitcode_file = "device.bc";

Pass host_pass(SourceKind kind) {
  if (kind == SourceKind::cuda) return Pass::cuda_host;
  if (kind == SourceKind::objective_c) return Pass::objective_c;
  if (kind == SourceKind::objective_cpp) return Pass::objective_cpp;
  return kind == SourceKind::c ? Pass::c : Pass::cpp;
}

bool has_header(const HeaderSet& headers, const std::string& name) {
  return !name.empty() && std::ranges::any_of(headers.folders, [&](const std::string& folder) {
    std::error_code error;
    return fs::exists(fs::path(folder) / name, error);
  });
}

bool names_cuda_runtime(const std::string& word) {
  const std::string file = fs::path(word).filename();
  return word == "-lcuda" || starts_with_any(file, {"-lcudart", "-lcudadevrt", "libcudart", "libcudadevrt"});
}

}  // namespace

Toolchain::Toolchain(BuildOptions options, bool uses_cuda, RunTool run_tool)
    : options_(std::move(options)), uses_cuda_(uses_cuda), run_tool_(std::move(run_tool)) {
  if (!uses_cuda) return;
  if (options_.headers != CudaHeaders::toolkit) own_ = own_headers();
  if (options_.headers != CudaHeaders::own) toolkit_ = toolkit_headers();
  if (!own_ && !toolkit_) {
    throw InputError(
        "the toolkit's headers are asked for, but no CUDA toolkit is found\n"
        "set CUDA_HOME to its folder, or use --cuda-headers own");
  }
}

void Toolchain::run(const Words& command, const std::string& failure) {
  if (!run_tool_(command, {})) throw InputError(failure);
}

ToolLog Toolchain::attempt(const Words& command) { return run_logged(run_tool_, command, scratch_); }

ToolLog Toolchain::attempt_pass(const std::string& source, Pass pass, const HeaderSet* headers,
                                const Words& more) {
  const bool has_prelude = pass == Pass::cuda_host || pass == Pass::cuda_device;
  return attempt_with_prelude(source, clang_command(pass, options_, headers), has_prelude ? headers : nullptr,
                              has_prelude ? Words{"-include" + headers->prelude} : Words{}, more);
}

ToolLog Toolchain::attempt_with_prelude(const std::string& source, const Words& common,
                                        const HeaderSet* headers, const Words& unparsed, const Words& more) {
  const auto attempt_with = [&](const Words& prelude) {
    Words command = common;
    command.insert(command.begin() + 1, prelude.begin(), prelude.end());  // Before the user's `-include`.
    append(command, more);
    command.push_back(source);
    return attempt(command);
  };
  const bool only_preprocesses = std::ranges::count(more, "-c") == 0;
  const std::optional parsed =
      headers == nullptr || only_preprocesses ? std::nullopt : precompiled_prelude(common, *headers);
  if (parsed && (fs::exists(parsed->path) || attempt(parsed->command).has_succeeded)) {
    ToolLog quick = attempt_with({"-Xclang", "-include-pch", "-Xclang", parsed->path});
    if (quick.has_succeeded || !quick.missing_header().empty()) return quick;
    // Only a second try tells whether the source is at fault, or an entry that is damaged or out of date.
    ToolLog plain = attempt_with(unparsed);
    if (std::error_code ignored; plain.has_succeeded) fs::remove(parsed->path, ignored);
    return plain;
  }
  return attempt_with(unparsed);
}

const HeaderSet* Toolchain::run_first_pass(const std::string& source, Pass pass, const Words& more) {
  const HeaderSet* const toolkit = toolkit_ ? &*toolkit_ : nullptr;
  const HeaderSet* headers = own_ ? &*own_ : toolkit;
  ToolLog outcome = attempt_pass(source, pass, headers, more);
  if (headers != toolkit && toolkit != nullptr && has_header(*toolkit, outcome.missing_header())) {
    headers = toolkit;
    outcome = attempt_pass(source, pass, headers, more);
  }
  conclude_compile(outcome, source);
  return headers;
}

Words Toolchain::system_folders(const HeaderSet& headers) {
  Words folders = headers.folders;
  append(folders, {"/usr/include", "/usr/lib"});
  return folders;
}

std::string Toolchain::pack_device_side(const HeaderSet& headers) {
  const cuda::BlobOptions options{.is_relocatable = options_.is_relocatable,
                                  .system_folders = system_folders(headers)};
  return cuda::make_blob(read_file(scratch_.file(bitcode_file)), options);
}

std::string Toolchain::compile_device_side(const std::string& source, const std::string& epilogue) {
  Words more =
      stand_in_flags(source, options_.flags, scratch_, [&](const std::string& file, std::string& text) {
        if (file == source && !epilogue.empty()) text += "\n\n" + epilogue;
      });
  append(more, {"-c", "-emit-llvm", "-o", scratch_.file(bitcode_file)});
  return pack_device_side(*run_first_pass(source, Pass::cuda_device, more));
}

void Toolchain::compile(const std::string& source, SourceKind kind, const Words& output_flags) {
  if (kind == SourceKind::cpp && options_.is_sycl) return compile_sycl(source, output_flags);
  if (kind != SourceKind::cuda) return preprocess(source, kind, output_flags);
  Words more = stand_in_flags(source, options_.flags, scratch_);
  Words for_device = more;
  // The host's pass gives the same warnings.
  append(for_device, {"-w", "-c", "-emit-llvm", "-o", scratch_.file(bitcode_file)});
  const HeaderSet& headers = *run_first_pass(source, Pass::cuda_device, for_device);
  const std::string blob = scratch_.file("device.blob");
  write_file(blob, pack_device_side(headers));
  append(more, {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", blob});
  append(more, output_flags);
  conclude_compile(attempt_pass(source, Pass::cuda_host, &headers, more), source);
}

void Toolchain::preprocess(const std::string& source, SourceKind kind, const Words& output_flags) {
  Words more = stand_in_flags(source, options_.flags, scratch_);
  append(more, output_flags);
  if (kind == SourceKind::cpp && options_.is_sycl) {
    const HeaderSet headers = sycl_headers();
    return conclude_compile(attempt_pass(source, Pass::sycl, &headers, more), source);
  }
  run_first_pass(source, host_pass(kind), more);
}

std::string Toolchain::to_object(const std::string& file, SourceKind kind) {
  has_cpp_ = has_cpp_ || kind != SourceKind::c;
  if (kind == SourceKind::linker_input) return fs::absolute(file);
  std::string object = scratch_.file(fmt::format("{}.o", objects_++));
  compile(file, kind, {"-c", "-o", object});
  return object;
}

void Toolchain::link(const Words& inputs, const std::string& output) {
  Words command{has_cpp_ || uses_cuda_ ? cpp_compiler : c_compiler, "-fuse-ld=lld", "-o", output};
  for (const std::string& flag : options_.flags)
    if (starts_with_any(flag, {"-Wl,", "-f"}) && !is_sycl_compiler_flag(flag)) command.push_back(flag);
  for (const std::string& word : inputs) {
    if ((uses_cuda_ && names_cuda_runtime(word)) || (options_.is_sycl && word == "-lsycl")) continue;
    command.push_back(word);
    if (word.starts_with("-L"))
      append(command, {"-Xlinker", "-rpath=" + fs::absolute(word.substr(2)).string()});
  }
  // A source may include CUDA's headers under a condition, and use OpenCL instead.
  if (uses_cuda_) append(command, {"-Wl,--as-needed", installed("lib/libgridsan-cudart.so")});
  if (options_.is_sycl) command.push_back(installed("lib/libgridsan-sycl.so"));
  append(command, {"-lOpenCL", "-pthread", "-lm"});
  conclude_link(attempt(command));
}

}  // namespace gridsan
