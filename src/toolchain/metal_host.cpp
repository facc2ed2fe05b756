#include "toolchain/metal_host.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "frontend/metal/compile.hpp"
#include "report/style.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"
#include "support/text_file.hpp"
#include "toolchain/clang_flags.hpp"
#include "toolchain/compiler_log.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/source_kinds.hpp"
#include "toolchain/stand_ins.hpp"

namespace gridsan {
namespace {

namespace fs = std::filesystem;

/// The program may change its folder, so paths are made absolute.
Words kernel_options(const Words& flags) {
  Words options;
  for (const std::string& flag : flags) {
    if (starts_with_any(flag, {"-D", "-U"})) options.push_back(flag);
    if (flag.starts_with("-I")) options.push_back("-I" + fs::absolute(flag.substr(2)).string());
  }
  return options;
}

/// A C array of strings that ends with a null.
std::string define_list(std::string_view name, const Words& words) {
  std::string text = fmt::format("const char* const {}[] = {{", name);
  for (const std::string& word : words) {
    text += '"';
    for (const unsigned char byte : word) text += fmt::format("\\{:03o}", byte);
    text += "\", ";
  }
  return text + "0};\n";
}

class Builder {
 public:
  Builder(const Words& compile_flags, const RunTool& run_tool, const ScratchFolder& scratch)
      : compile_flags_(compile_flags), run_tool_(run_tool), scratch_(scratch) {}

  MetalParts build(const Words& sources) {
    Words kernel_files;
    for (const std::string& source : sources) {
      const SourceKind kind = kind_of_source(source);
      if (kind == SourceKind::metal) kernel_files.push_back(fs::absolute(source).lexically_normal());
      if (kind == SourceKind::objective_c) compile(source, Pass::objective_c);
      if (kind == SourceKind::objective_cpp) compile(source, Pass::objective_cpp);
    }
    if (!kernel_files.empty()) bundle(kernel_files);
    append(parts_.link_inputs, {installed("lib/libgridsan-metal.so"), "-lstdc++"});
    return parts_;
  }

 private:
  ToolLog attempt(const std::string& source, Pass pass, Words flags) {
    append(flags, parts_.compile_flags);
    append(flags, compile_flags_);  // Last, so that they win.
    Words command = clang_command(pass, {.flags = std::move(flags)}, nullptr);
    const std::string object = scratch_.file(fmt::format("metal-{}.o", parts_.link_inputs.size()));
    append(command, stand_in_flags(source, compile_flags_, scratch_));
    append(command, {"-c", "-o", object, source});
    ToolLog log = run_logged(run_tool_, command, scratch_);
    if (log.has_succeeded) parts_.link_inputs.push_back(object);
    return log;
  }

  /// Every module is empty, and all that they would hold is included first.
  [[nodiscard]] Words module_flags() const {
    return {"-fmodules",
            "-fcxx-modules",
            "-fno-implicit-module-maps",
            "-includeMetalKit/MetalKit.h",
            "-fmodule-map-file=" + installed("include/metal-host/empty.modulemap"),
            "-fmodules-cache-path=" + scratch_.file("modules")};
  }

  /// ARC is Xcode's default, and a source that counts references by hand does not compile with it.
  void compile(const std::string& source, Pass pass) {
    Words flags{"-fobjc-runtime=gnustep-2.0", "-fobjc-weak", "-fobjc-arc"};
    ToolLog outcome = attempt(source, pass, flags);
    if (!outcome.has_succeeded && outcome.mentions("'@import'")) {
      append(flags, module_flags());
      outcome = attempt(source, pass, flags);
    }
    if (!outcome.has_succeeded) {
      std::erase(flags, "-fobjc-arc");
      // One that is written for ARC gets here by a message that the headers lack, and takes new variables for
      // nil.
      flags.emplace_back("-ftrivial-auto-var-init=zero");
      ToolLog by_hand = attempt(source, pass, flags);
      if (by_hand.has_succeeded || outcome.mentions("ARC")) outcome = std::move(by_hand);
    }
    conclude_compile(outcome, source);
  }

  /// The program compiles the files itself. An error in one is found here, as Xcode finds it before a run.
  void bundle(const Words& files) {
    const Words flags = kernel_options(compile_flags_);
    for (const std::string& file : files) {
      const metal::Library library({.name = file,
                                    .text = read_text_file(file),
                                    .options = flags,
                                    .colour = standard_error_style().colour});
      conclude_compile({library.is_valid(), library.log()}, file);
    }
    const std::string source = scratch_.file("default-library.c");
    write_file(source, define_list("MTLGridsanFiles", files) + define_list("MTLGridsanOptions", flags));
    conclude_compile(attempt(source, Pass::c, {}), source);
  }

  const Words& compile_flags_;
  const RunTool& run_tool_;
  const ScratchFolder& scratch_;
  MetalParts parts_{.compile_flags = {"-fblocks", "-isystem" + installed("include/metal-host")}};
};

}  // namespace

MetalParts build_metal_parts(const Words& sources, const Words& compile_flags, const RunTool& run_tool,
                             const ScratchFolder& scratch) {
  return Builder(compile_flags, run_tool, scratch).build(sources);
}

}  // namespace gridsan
