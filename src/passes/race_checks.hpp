// The inline half of the race detector. It only recognises accesses that are plainly ordered after all that
// their granules remember, and stamps them; engine/race_detector.hpp decides the rest.
#pragma once

#include "passes/quick_path.hpp"

namespace gridsan {

enum class Touching : std::uint8_t { read, write, update };

/// Emits the test of an access that lies inside its object and is aligned. Where it jumps to `slow`, it has
/// changed nothing.
void emit_race_check(Emitter& emit, const Access& access, const Threads& threads, Touching touching,
                     llvm::BasicBlock* slow);

}  // namespace gridsan
