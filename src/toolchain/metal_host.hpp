// Builds the parts of a program that use Metal.
#pragma once

#include "toolchain/run_tool.hpp"
#include "toolchain/scratch_folder.hpp"
#include "toolchain/source_kinds.hpp"

namespace gridsan {

constexpr bool is_metals_own(SourceKind kind) {
  return kind == SourceKind::metal || kind == SourceKind::objective_c || kind == SourceKind::objective_cpp;
}

/// What Metal adds to the build of the program's other sources.
struct MetalParts {
  Words compile_flags;  ///< For each source, each joined to its value.
  Words link_inputs;    ///< Objects, libraries and flags, after the program's own.
};

/// Compiles the sources that are Metal's own, with the .metal ones as the default library. Throws InputError.
MetalParts build_metal_parts(const Words& sources, const Words& compile_flags, const RunTool& run_tool,
                             const ScratchFolder& scratch);

}  // namespace gridsan
