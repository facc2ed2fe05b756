// The work-group collectives of OpenCL C 2.0.
#include "collective.h"

#define BROADCASTS(T)                                                                                   \
  BUILTIN T work_group_broadcast(T value, size_t x) { return EXCHANGE(group, broadcast, T, value, x); } \
  BUILTIN T work_group_broadcast(T value, size_t x, size_t y) {                                         \
    return work_group_broadcast(value, y * get_local_size(0) + x);                                      \
  }                                                                                                     \
  BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z) {                               \
    return work_group_broadcast(value, x, z * get_local_size(1) + y);                                   \
  }

FOR_SCALARS(APPLY, BROADCASTS)
FOR_SCALARS(ARITHMETIC, work_group, group)
VOTES(work_group, group)
