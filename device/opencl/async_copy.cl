// Copies between global and local memory that a whole group makes.
#include "builtin.h"

// A three-component vector is copied as four, which is also its size.
#define COPY(to, from, count, to_stride, from_stride, event)                                               \
  __builtin_astype(                                                                                        \
      __gridsan_group_copy(to, from, sizeof *to, count, to_stride, from_stride, as_ulong(event)), event_t)

#define COPIES(T, N)                                                                                   \
  BUILTIN event_t async_work_group_copy(local T##N* to, const global T##N* from, size_t count,         \
                                        event_t event) {                                               \
    return COPY(to, from, count, 1, 1, event);                                                         \
  }                                                                                                    \
  BUILTIN event_t async_work_group_copy(global T##N* to, const local T##N* from, size_t count,         \
                                        event_t event) {                                               \
    return COPY(to, from, count, 1, 1, event);                                                         \
  }                                                                                                    \
  BUILTIN event_t async_work_group_strided_copy(local T##N* to, const global T##N* from, size_t count, \
                                                size_t stride, event_t event) {                        \
    return COPY(to, from, count, 1, stride, event);                                                    \
  }                                                                                                    \
  BUILTIN event_t async_work_group_strided_copy(global T##N* to, const local T##N* from, size_t count, \
                                                size_t stride, event_t event) {                        \
    return COPY(to, from, count, stride, 1, event);                                                    \
  }                                                                                                    \
  /* A hint, and no access. */                                                                         \
  BUILTIN void prefetch(const global T##N* from, size_t count) { (void)from, (void)count; }

FOR_SCALARS(FOR_WIDTHS, COPIES)

BUILTIN void wait_group_events(int count, event_t* events) {
  for (int index = 0; index < count; ++index) __gridsan_group_wait(as_ulong(events[index]));
}
