// NVVM's barriers and fences, and those of its atomics that LLVM has no instruction for.
#include "operands.h"

enum { ALL_MEMORY = gridsan_fence_shared | gridsan_fence_global | gridsan_fence_image };

// When all threads take part, it matters little which of the block's 16 barriers they use.
#define WAIT(team, id) ((void)(id), __gridsan_barrier(gridsan_team_##team, ALL_MEMORY, gridsan_scope_group))

void __llvm_nvvm_barrier_cta_sync_aligned_all(uint id) { WAIT(group, id); }
void __llvm_nvvm_barrier_cta_sync_all(uint id) { WAIT(group_anywhere, id); }

#define REDUCING_BARRIER(T, name, op)                                                                      \
  T __llvm_nvvm_barrier_cta_red_##name##_all(uint id, bool predicate) {                                    \
    WAIT(group, id);                                                                                       \
    return __gridsan_collective(gridsan_team_group, gridsan_collective_reduce, gridsan_op_##op, TYPE_uint, \
                                predicate, 0);                                                             \
  }

REDUCING_BARRIER(bool, and_aligned, and)
REDUCING_BARRIER(bool, or_aligned, or)
REDUCING_BARRIER(uint, popc_aligned, add)

void __llvm_nvvm_bar_warp_sync(uint mask) {
  __gridsan_lane_mask(mask);
  __gridsan_barrier(gridsan_team_masked_lanes, ALL_MEMORY, gridsan_scope_subgroup);
}

#define FENCE(level, scope)                                                     \
  void __llvm_nvvm_membar_##level(void) {                                       \
    __gridsan_fence(ALL_MEMORY, gridsan_order_acq_rel, gridsan_scope_##scope);  \
  }

FENCE(cta, group)
FENCE(gl, device)
FENCE(sys, device)

#define RELAXED(op, T, expected, scope)                                                            \
  T##_from_bits(__gridsan_atomic(address, gridsan_op_##op, TYPE_##T, to_bits(value), expected,     \
                                 gridsan_order_relaxed, gridsan_order_relaxed, gridsan_scope_##scope))
#define UPDATE(name, op, T, suffix, scope)                                        \
  T __llvm_nvvm_atomic_##name##_gen_##suffix##_p0(generic T* address, T value) {  \
    return RELAXED(op, T, 0, scope);                                              \
  }
#define SWAP(T, suffix, scope)                                                           \
  T __llvm_nvvm_atomic_cas_gen_##suffix##_p0(generic T* address, T expected, T value) {  \
    return RELAXED(compare_exchange, T, expected, scope);                                \
  }

// The engine has no such operation, so this one tries until no other thread comes between.
#define COUNT(name, next, suffix, scope)                                                \
  uint __llvm_nvvm_atomic_##name##_gen_##suffix##_p0(generic uint* address, uint limit) { \
    uint value = 0;                                                                     \
    for (uint old = RELAXED(load, uint, 0, scope);;) {                                  \
      value = next;                                                                     \
      const uint seen = RELAXED(compare_exchange, uint, old, scope);                    \
      if (seen == old) return old;                                                      \
      old = seen;                                                                       \
    }                                                                                   \
  }

// LLVM has no umin and umax here. The front end makes them up.
#define INTEGER_ATOMICS(T, suffix, scope)     \
  UPDATE(add, add, T, suffix, scope)          \
  UPDATE(and, and, T, suffix, scope)          \
  UPDATE(or, or, T, suffix, scope)            \
  UPDATE(xor, xor, T, suffix, scope)          \
  UPDATE(exch, exchange, T, suffix, scope)    \
  UPDATE(min, min, T, suffix, scope)          \
  UPDATE(max, max, T, suffix, scope)          \
  UPDATE(umin, min, u##T, suffix, scope)      \
  UPDATE(umax, max, u##T, suffix, scope)      \
  SWAP(u##T, suffix, scope)
#define ATOMICS(level, scope)                              \
  INTEGER_ATOMICS(int, i_##level##_i32, scope)             \
  INTEGER_ATOMICS(long, i_##level##_i64, scope)            \
  SWAP(ushort, i_##level##_i16, scope)                     \
  COUNT(inc, (old < limit) * (old + 1), i_##level##_i32, scope) \
  COUNT(dec, min(old - 1, limit), i_##level##_i32, scope) \
  UPDATE(add, add, float, f_##level##_f32, scope)          \
  UPDATE(add, add, double, f_##level##_f64, scope)

ATOMICS(cta, group)
ATOMICS(sys, device)
