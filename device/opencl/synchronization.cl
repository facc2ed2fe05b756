// Barriers and fences.
#include "operands.h"

_Static_assert(CLK_LOCAL_MEM_FENCE == gridsan_fence_shared && CLK_GLOBAL_MEM_FENCE == gridsan_fence_global &&
                   CLK_IMAGE_MEM_FENCE == gridsan_fence_image,
               "fence flags are passed on as they are");

#define BARRIER(name, team)                                              \
  BUILTIN void name(cl_mem_fence_flags flags) {                          \
    __gridsan_barrier(gridsan_team_##team, flags, gridsan_scope_##team); \
  }

BARRIER(barrier, group)
BARRIER(work_group_barrier, group)
BARRIER(sub_group_barrier, subgroup)

BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  __gridsan_barrier(gridsan_team_group, flags, scope_of(scope));
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  __gridsan_barrier(gridsan_team_subgroup, flags, scope_of(scope));
}

#define FENCE(name, order)                                              \
  BUILTIN void name(cl_mem_fence_flags flags) {                         \
    __gridsan_fence(flags, gridsan_order_##order, gridsan_scope_group); \
  }

FENCE(mem_fence, acq_rel)
FENCE(read_mem_fence, acquire)
FENCE(write_mem_fence, release)

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  __gridsan_fence(flags, order_of(order), scope_of(scope));
}
