// cooperative_groups::memcpy_async. Each thread copies its share at once, and `wait` is the group's barrier.
#pragma once

#ifdef __CUDA__

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group>
__GRIDSAN_DEVICE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes) {
  const size_t share = (bytes + group.size() - 1) / group.size(), first = share * group.thread_rank();
  if (first < bytes)
    __builtin_memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first,
                     min(share, bytes - first));
}

template <class Group, class Element>
__GRIDSAN_DEVICE void memcpy_async(const Group& group, Element* to, size_t room, const Element* from,
                                   size_t count) {
  memcpy_async(group, to, from, min(room, count) * sizeof(Element));
}

template <class Group>
__GRIDSAN_DEVICE void wait(const Group& group) {
  group.sync();
}

template <unsigned Pending, class Group>
__GRIDSAN_DEVICE void wait_prior(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups

#endif
