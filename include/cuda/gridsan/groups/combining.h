// The operators of reductions and scans, and the scan that both build on.
#pragma once

#include "../../cooperative_groups.h"

namespace cooperative_groups {

#define __GRIDSAN_OPERATOR(name, result)                                         \
  template <class Value>                                                         \
  struct name {                                                                  \
    __GRIDSAN_DEVICE Value operator()(Value a, Value b) const { return result; } \
  };
__GRIDSAN_OPERATOR(plus, a + b)
__GRIDSAN_OPERATOR(less, b < a ? b : a)
__GRIDSAN_OPERATOR(greater, a < b ? b : a)
__GRIDSAN_OPERATOR(bit_and, (a & b))
__GRIDSAN_OPERATOR(bit_or, a | b)
__GRIDSAN_OPERATOR(bit_xor, a ^ b)
#undef __GRIDSAN_OPERATOR

}  // namespace cooperative_groups

namespace __gridsan {

__GRIDSAN_DEVICE cooperative_groups::thread_block_tile<32> this_warp() {
  return cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
}

template <class Group, class Value, class Operator>
__GRIDSAN_DEVICE Value scan_lanes(const Group& group, Value value, Operator& combine) {
  for (unsigned reach = 1; reach < group.size(); reach *= 2) {
    const Value before = group.shfl_up(value, reach);
    if (reach <= group.thread_rank()) value = combine(before, value);
  }
  return value;
}

}  // namespace __gridsan
