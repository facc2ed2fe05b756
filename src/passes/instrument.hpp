#pragma once

#include <vector>

#include "passes/quick_path.hpp"

namespace gridsan {

/// Puts the checks in, and turns every intrinsic into plain code or a call of the engine.
/// Needs: cuts placed, stamps chosen, and behaviour defined.
/// Leaves: a prologue as the entry block, and no marker but `stop`, `is_wide` and what only wide code gets
///   to. It is now safe to optimise. Gives the accesses that the `quick_access` markers stand for.
std::vector<Access> instrument(llvm::Function& step, const Variant& variant, KernelInfo& info);

}  // namespace gridsan
