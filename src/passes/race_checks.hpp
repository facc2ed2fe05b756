// The inline half of the race detector. It only recognises accesses that are plainly ordered after all that
// their granules remember, and stamps them; engine/race_detector.hpp decides the rest.
#pragma once

#include "passes/emitter.hpp"
#include "passes/targets.hpp"

namespace gridsan {

/// Emits the test of a read or a write that lies inside `target` and is aligned. Where it jumps to `slow`, it
/// has changed nothing.
void emit_race_check(Emitter& emit, const AccessTarget& target, std::uint32_t bytes, bool writes, SiteId site,
                     llvm::BasicBlock* slow);

}  // namespace gridsan
