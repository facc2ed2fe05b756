// Shuffles, votes, matches and reductions within a warp, and its barrier. Nothing here branches on the data,
// so a lane may pass on a value that it never set.
#pragma once

#include "../device_launch_parameters.h"
#include "intrinsics.h"

namespace __gridsan {

__GRIDSAN_DEVICE unsigned lane() { return thread_rank() % 32; }

template <int What, int Op = gridsan_op_or, class Value>
__GRIDSAN_DEVICE Bits among_active(Value value, unsigned operand = 0) {
  return __gridsan_collective(gridsan_team_active_lanes, What, Op, Scalar<Value>::type, to_bits(value),
                              operand);
}

template <int What, int Op = gridsan_op_or, class Value>
__GRIDSAN_DEVICE Bits among(unsigned mask, Value value, unsigned operand = 0) {
  __gridsan_lane_mask(mask);
  return __gridsan_collective(gridsan_team_masked_lanes, What, Op, Scalar<Value>::type, to_bits(value),
                              operand);
}

// The lane that each kind of shuffle reads. `width` cuts the warp into segments, and a source beyond the
// caller's segment is the caller. Only the low five bits of an operand count.

__GRIDSAN_DEVICE unsigned segment_bits(int width) { return (32U - width) % 32; }
__GRIDSAN_DEVICE unsigned lane_at(unsigned index, int width) {
  return (lane() & segment_bits(width)) | (index % 32 & ~segment_bits(width));
}
__GRIDSAN_DEVICE unsigned unless_past_segment(unsigned source, int width) {
  return source <= lane_at(31, width) ? source : lane();
}
__GRIDSAN_DEVICE unsigned lane_below(unsigned delta, int width) {
  return lane() >= lane_at(0, width) + delta % 32 ? lane() - delta % 32 : lane();
}
__GRIDSAN_DEVICE unsigned lane_above(unsigned delta, int width) {
  return unless_past_segment(lane() + delta % 32, width);
}
__GRIDSAN_DEVICE unsigned lane_across(unsigned flipped, int width) {
  return unless_past_segment(lane() ^ flipped % 32, width);
}

}  // namespace __gridsan

#define __GRIDSAN_SHUFFLE(T, name, Operand, source)                                                     \
  __GRIDSAN_REPLACEABLE T name##_sync(unsigned mask, T value, Operand operand, int width = 32) {        \
    return __gridsan::from_bits<T>(                                                                     \
        __gridsan::among<gridsan_collective_shuffle>(mask, value, __gridsan::source(operand, width)));  \
  }                                                                                                     \
  __GRIDSAN_REPLACEABLE T name(T value, Operand operand, int width = 32) {                              \
    return __gridsan::from_bits<T>(                                                                     \
        __gridsan::among_active<gridsan_collective_shuffle>(value, __gridsan::source(operand, width))); \
  }

#define __GRIDSAN_SHUFFLES(T)                             \
  __GRIDSAN_SHUFFLE(T, __shfl, int, lane_at)              \
  __GRIDSAN_SHUFFLE(T, __shfl_up, unsigned, lane_below)   \
  __GRIDSAN_SHUFFLE(T, __shfl_down, unsigned, lane_above) \
  __GRIDSAN_SHUFFLE(T, __shfl_xor, int, lane_across)

__GRIDSAN_DEVICE void __syncwarp(unsigned mask = ~0U) {
  __gridsan_lane_mask(mask);
  __gridsan_barrier(gridsan_team_masked_lanes, __gridsan::all_memory, gridsan_scope_subgroup);
}

__GRIDSAN_DEVICE void __barrier_sync(unsigned id) { __nvvm_barrier_sync(id); }
__GRIDSAN_DEVICE void __barrier_sync_count(unsigned id, unsigned threads) {
  __nvvm_barrier_sync_cnt(id, threads);
}

/// Sleeping promises no order, and the engine switches threads by itself when one spins.
__GRIDSAN_DEVICE void __nanosleep(unsigned) {}

__GRIDSAN_DEVICE unsigned __activemask() {
  return static_cast<unsigned>(__gridsan::among_active<gridsan_collective_ballot>(1));
}

__GRIDSAN_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) {
  return static_cast<unsigned>(__gridsan::among<gridsan_collective_ballot>(mask, predicate));
}
__GRIDSAN_DEVICE int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
__GRIDSAN_DEVICE int __all_sync(unsigned mask, int predicate) { return __ballot_sync(mask, !predicate) == 0; }
__GRIDSAN_DEVICE int __uni_sync(unsigned mask, int predicate) {
  // Bit 0 tells that some lane said no, and bit 1 that some lane said yes.
  return __gridsan::among<gridsan_collective_reduce>(mask, 1 + (predicate != 0)) != 3;
}

#define __GRIDSAN_EXCHANGES(T)                                                              \
  __GRIDSAN_SHUFFLES(T)                                                                     \
  __GRIDSAN_REPLACEABLE unsigned __match_any_sync(unsigned mask, T value) {                 \
    return static_cast<unsigned>(__gridsan::among<gridsan_collective_match>(mask, value));  \
  }                                                                                         \
  __GRIDSAN_REPLACEABLE unsigned __match_all_sync(unsigned mask, T value, int* all_equal) { \
    const unsigned equal = __match_any_sync(mask, value);                                   \
    const unsigned same = equal == __ballot_sync(mask, 1);                                  \
    *all_equal = same;                                                                      \
    return equal * same;                                                                    \
  }
__GRIDSAN_EXCHANGES(int)
__GRIDSAN_EXCHANGES(unsigned)
__GRIDSAN_EXCHANGES(long)
__GRIDSAN_EXCHANGES(unsigned long)
__GRIDSAN_EXCHANGES(long long)
__GRIDSAN_EXCHANGES(unsigned long long)
__GRIDSAN_EXCHANGES(float)
__GRIDSAN_EXCHANGES(double)
#undef __GRIDSAN_EXCHANGES
#undef __GRIDSAN_SHUFFLES
#undef __GRIDSAN_SHUFFLE

#define __GRIDSAN_REDUCE(T, op)                                                                       \
  __GRIDSAN_REPLACEABLE T __reduce_##op##_sync(unsigned mask, T value) {                              \
    return static_cast<T>(__gridsan::among<gridsan_collective_reduce, gridsan_op_##op>(mask, value)); \
  }
__GRIDSAN_REDUCE(int, add)
__GRIDSAN_REDUCE(int, min)
__GRIDSAN_REDUCE(int, max)
__GRIDSAN_REDUCE(unsigned, add)
__GRIDSAN_REDUCE(unsigned, min)
__GRIDSAN_REDUCE(unsigned, max)
__GRIDSAN_REDUCE(unsigned, and)
__GRIDSAN_REDUCE(unsigned, or)
__GRIDSAN_REDUCE(unsigned, xor)
#undef __GRIDSAN_REDUCE
