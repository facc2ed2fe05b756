// Builds programs by running Clang, whose diagnostics go to standard error. Each function throws
// InputError.
#pragma once

#include <string>

#include "toolchain/clang_flags.hpp"
#include "toolchain/compiler_log.hpp"
#include "toolchain/run_tool.hpp"
#include "toolchain/scratch_folder.hpp"
#include "toolchain/source_kinds.hpp"

namespace gridsan {

namespace sycl {
struct DeviceSide;
}

class Toolchain {
 public:
  /// A program that does not `use_cuda` gets neither CUDA's headers nor its runtime.
  Toolchain(BuildOptions options, bool uses_cuda, RunTool run_tool);

  /// The device side of a .cu file with `epilogue` added to it, for cuda::compile.
  std::string compile_device_side(const std::string& source, const std::string& epilogue);

  /// Runs Clang's front end on a SYCL source, with `more` flags.
  sycl::DeviceSide cut_sycl_kernels(const std::string& source, const Words& more);

  /// `output_flags` say what to make, and last where: `-c -o a.o`.
  void compile(const std::string& source, SourceKind kind, const Words& output_flags);
  /// For `-E` and `-M`, which see the host's side alone.
  void preprocess(const std::string& source, SourceKind kind, const Words& output_flags);

  /// A linker's input stays as it is, and a source becomes an object that lasts as long as the toolchain.
  std::string to_object(const std::string& file, SourceKind kind);
  /// `inputs` are objects, libraries and flags.
  void link(const Words& inputs, const std::string& output);

  void run(const Words& command, const std::string& failure);

 private:
  /// Runs the first pass over a source, which settles the headers that it needs. Those are null without CUDA.
  const HeaderSet* run_first_pass(const std::string& source, Pass pass, const Words& more);
  ToolLog attempt(const Words& command);
  ToolLog attempt_pass(const std::string& source, Pass pass, const HeaderSet* headers, const Words& more);
  /// Gives Clang the prelude of `headers` already parsed, if those are not null and it can. Otherwise it
  /// gives the flags `unparsed`.
  ToolLog attempt_with_prelude(const std::string& source, const Words& common, const HeaderSet* headers,
                               const Words& unparsed, const Words& more);
  static Words system_folders(const HeaderSet& headers);
  std::string pack_device_side(const HeaderSet& headers);
  void compile_sycl(const std::string& source, const Words& output_flags);

  BuildOptions options_;
  bool uses_cuda_;
  bool has_cpp_ = false;
  RunTool run_tool_;
  ScratchFolder scratch_;
  std::optional<HeaderSet> own_;
  std::optional<HeaderSet> toolkit_;
  unsigned objects_ = 0;
};

}  // namespace gridsan
