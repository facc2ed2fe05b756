// Whether a loop waits for something, and what would show that it is getting anywhere.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace gridsan {

/// Whether only memory can end this loop: it polls an atomic or a volatile and is not merely counted, or no
/// branch in it depends on a value that it carries from lap to lap. A wrong yes only costs time.
/// Needs a single latch.
bool is_wait_loop(const llvm::Loop& loop, const llvm::DominatorTree& tree);

/// Whether a value that the loop carries can change what the loop does. A count of its laps often cannot.
bool steers(const llvm::PHINode& carried, const llvm::Loop& loop);

}  // namespace gridsan
