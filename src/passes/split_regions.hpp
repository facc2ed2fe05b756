#pragma once

#include <cstdint>
#include <vector>

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

struct SplitStep {
  std::vector<std::uint32_t> regions;  ///< Those that a thread can reach.
  std::uint64_t carried_bytes = 0;
  /// The regions share so much code that a copy for each would blow it up.
  bool overlap = false;
};

/// Cuts the step function at its `stop` markers. A value that lives across a cut is worked out again where
/// that is cheap, and otherwise kept in `GroupState::carried`.
/// Needs: the function as `instrument` leaves it.
/// Leaves: it switching on its region, and returning at each cut.
SplitStep split_regions(llvm::Function& step);

}  // namespace gridsan
