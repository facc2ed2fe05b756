// Looks for races, undefined values and overruns in shared and private memory, and decides who is to blame.
//
// The launches are made up, so a defect is the kernel's only if no choice of ours avoids it: it must show at
// every group size tried, and with the other arguments and contents that are tried on it. What some choice
// avoids is a need of the kernel's.
#pragma once

#include "check/replayer.hpp"

namespace gridsan {

struct MemoryVerdict {
  std::vector<Finding> findings;
  std::vector<std::string> needs;
  /// Why no defect can be ruled out; empty if the search was made in full.
  std::string gap;
  /// Without the group sizes that overrun the kernel's own arrays, if some do and some do not.
  std::optional<LaunchLimits> fitting;
};

/// Unless the barriers `are_proved`, a launch in which threads diverge is left out, as what else it shows may
/// follow from that. If they are, only a race can have led to it, and both are given.
MemoryVerdict search_memory(Replayer& replayer, const LaunchLimits& limits, bool are_proved);

}  // namespace gridsan
