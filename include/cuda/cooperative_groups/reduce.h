// cooperative_groups::reduce, for tiles and coalesced groups.
#pragma once

#ifdef __CUDA__

#include "../gridsan/groups/combining.h"

namespace cooperative_groups {

template <unsigned Size, class Value, class Operator>
__GRIDSAN_DEVICE auto reduce(const __gridsan::NarrowTile<Size>& tile, Value value, Operator&& combine)
    -> decltype(combine(value, value)) {
  decltype(combine(value, value)) total = value;
  for (unsigned reach = Size / 2; reach > 0; reach /= 2) total = combine(total, tile.shfl_xor(total, reach));
  return total;
}

template <unsigned Size, class Value, class Operator>
__GRIDSAN_DEVICE auto reduce(const __gridsan::WideTile<Size>& tile, Value value, Operator&& combine)
    -> decltype(combine(value, value)) {
  return tile.__fold(reduce(__gridsan::this_warp(), value, combine), Size / 32, combine);
}

template <class Value, class Operator>
__GRIDSAN_DEVICE auto reduce(const coalesced_group& group, Value value, Operator&& combine)
    -> decltype(combine(value, value)) {
  const decltype(combine(value, value)) own = value;
  return group.shfl(__gridsan::scan_lanes(group, own, combine), group.size() - 1);
}

}  // namespace cooperative_groups

#endif
