// cooperative_groups::inclusive_scan and exclusive_scan, for tiles and coalesced groups.
#pragma once

#ifdef __CUDA__

#include "../gridsan/groups/combining.h"

namespace __gridsan {

/// A thread's results of both kinds. The first thread's exclusive one is zero.
template <class Value>
struct Scanned {
  Value inclusive, exclusive;
};

template <class Group, class Value, class Operator>
__GRIDSAN_DEVICE Scanned<Value> scan(const LaneGroup<Group>& lanes, Value value, Operator& combine) {
  const Group& group = static_cast<const Group&>(lanes);
  const Value inclusive = scan_lanes(group, value, combine);
  const Value before = group.shfl_up(inclusive, 1);
  return {inclusive, group.thread_rank() == 0 ? Value() : before};
}

template <unsigned Size, class Value, class Operator>
__GRIDSAN_DEVICE Scanned<Value> scan(const WideTile<Size>& tile, Value value, Operator& combine) {
  const Scanned<Value> in_warp = scan(this_warp(), value, combine);
  const Value before = tile.__fold(in_warp.inclusive, tile.thread_rank() / 32, combine);
  if (tile.thread_rank() < 32) return in_warp;
  return {combine(before, in_warp.inclusive), lane() == 0 ? before : combine(before, in_warp.exclusive)};
}

}  // namespace __gridsan

namespace cooperative_groups {

#define __GRIDSAN_SCAN(kind)                                                                          \
  template <class Group, class Value, class Operator = plus<Value>>                                   \
  __GRIDSAN_DEVICE auto kind##_scan(const Group& group, Value value, Operator&& combine = Operator()) \
      -> decltype(combine(value, value)) {                                                            \
    const decltype(combine(value, value)) own = value;                                                \
    return __gridsan::scan(group, own, combine).kind;                                                 \
  }
__GRIDSAN_SCAN(inclusive)
__GRIDSAN_SCAN(exclusive)
#undef __GRIDSAN_SCAN

}  // namespace cooperative_groups

#endif
