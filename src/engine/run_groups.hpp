// Runs a launch's groups, in order of index, on the calling thread and, if it takes long enough, on others.
//
// In a kernel with loops that wait, a group that is not getting anywhere is parked and another starts, up to
// the number that the device holds at once. When every resident group has gone round its loops with nothing
// changing, there or anywhere since, and no other can start, the deadlock is proven.
#pragma once

#include <cstdint>

namespace gridsan {

class Launch;
class ThreadPool;

void run_groups(Launch& launch, ThreadPool& pool);

/// Runs just one group, of a kernel with no loop that waits.
void run_one_group(Launch& launch, std::uint64_t index);

}  // namespace gridsan
