// PTX's special registers. Here and in the files beside it, `__llvm_nvvm_a_b` stands in for LLVM's intrinsic
// `llvm.nvvm.a.b`, and has its type.
#include "builtin.h"

#define REGISTER(T, name, value) \
  T __llvm_nvvm_read_ptx_sreg_##name(void) { return value; }
#define QUERY(what, dimension) (uint) __gridsan_query(gridsan_query_##what, dimension)
#define AXES(name, what)                   \
  REGISTER(uint, name##_x, QUERY(what, 0)) \
  REGISTER(uint, name##_y, QUERY(what, 1)) \
  REGISTER(uint, name##_z, QUERY(what, 2))

AXES(tid, local_id)
AXES(ntid, local_size)
AXES(ctaid, group_id)
AXES(nctaid, group_count)

#define LANE (QUERY(local_index, 0) % 32)

REGISTER(uint, warpsize, 32)
REGISTER(uint, laneid, LANE)
REGISTER(uint, warpid, QUERY(local_index, 0) / 32)
REGISTER(uint, lanemask_eq, 1U << LANE)
REGISTER(uint, lanemask_lt, (1U << LANE) - 1)
REGISTER(uint, lanemask_le, (2U << LANE) - 1)
REGISTER(uint, lanemask_ge, ~0U << LANE)
REGISTER(uint, lanemask_gt, ~1U << LANE)

// Faster than the host's clock, since threads that wait for it take their turns, and do not wait together.
ulong read_cycle_counter(void) __asm("llvm.readcyclecounter");
#define CYCLES (read_cycle_counter() * 16)

REGISTER(uint, clock, CYCLES)
REGISTER(ulong, clock64, CYCLES)
REGISTER(ulong, globaltimer, CYCLES)

void __llvm_nvvm_nanosleep(uint nanoseconds) { (void)nanoseconds; }

#define IS_IN(name, space)                                       \
  bool __llvm_nvvm_isspacep_##name(generic void* pointer) {      \
    return __gridsan_space(pointer) == gridsan_space_##space;    \
  }

IS_IN(global, global)
IS_IN(shared, shared)
IS_IN(const, constant)
IS_IN(local, thread)
