// Builds the parts of a program that use Metal.
#pragma once

#include "cli/host_api.hpp"
#include "cli/options.hpp"
#include "cli/scratch_folder.hpp"
#include "cli/source_kinds.hpp"
#include "cli/supervisor.hpp"

namespace gridsan {

constexpr bool is_metals_own(SourceKind kind) {
  return kind == SourceKind::metal || kind == SourceKind::objective_c || kind == SourceKind::objective_cpp;
}

/// Compiles the sources that are Metal's own, with the .metal ones as the default library. Throws InputError
/// or Interrupted.
HostAdditions build_metal_parts(const RunOptions& options, Supervisor& supervisor,
                                const ScratchFolder& scratch);

}  // namespace gridsan
