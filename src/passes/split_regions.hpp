#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class Function;
}  // namespace llvm

namespace gridsan {

struct Regions {
  /// For each region, the name of its RegionFunction. Several may share one, and one that no thread can
  /// reach has none.
  std::vector<std::string> functions;
  std::uint64_t frame_bytes = 0;
};

/// Cuts the step function at its `stop` markers, and makes of each region a loop over the threads that wait
/// at its start. A value that lives across a cut is worked out again where that is cheap, and otherwise kept
/// in the thread's frame, after its first `frame_bytes`. Where the regions overlap so much that copying them
/// would blow up the code, they share one loop with a switch in it. Needs: the function as `instrument`
/// leaves it. Leaves: the step function gone.
Regions split_regions(llvm::Function& step, std::uint64_t frame_bytes);

}  // namespace gridsan
