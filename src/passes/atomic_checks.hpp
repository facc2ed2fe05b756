#pragma once

#include "passes/shadows.hpp"
#include "passes/targets.hpp"

namespace gridsan {

/// Replaces an `atomic`, at which the emitter stands. One that orders nothing and cannot fail has a fast
/// path, as a plain access does; the engine carries out all others.
void check_atomic(Emitter& emit, AccessTargets& targets, Shadows& shadows, llvm::CallInst& call);

}  // namespace gridsan
