// NVVM's shuffles, votes, matches and reductions. Where an intrinsic gives a value and a predicate, its
// builtin gives a ulong, with the predicate in bit 32.
#include "operands.h"

#define ACTIVE(what, op, T, value, operand)                                                              \
  __gridsan_collective(gridsan_team_active_lanes, gridsan_collective_##what, gridsan_op_##op, TYPE_##T,  \
                       to_bits((T)(value)), operand)
#define MASKED(what, op, T, value, operand)                                                              \
  (__gridsan_lane_mask(mask),                                                                            \
   __gridsan_collective(gridsan_team_masked_lanes, gridsan_collective_##what, gridsan_op_##op, TYPE_##T, \
                        to_bits((T)(value)), operand))

HELPER ulong with_predicate(uint value, bool predicate) { return (ulong)predicate << 32 | value; }
HELPER int own_lane(void) { return __gridsan_query(gridsan_query_local_index, 0) % 32; }

// A shuffle's `control` has the lane bits that name a segment in its second byte, and a bound in its first.
HELPER int segment_bits(int control) { return control >> 8 & 31; }
HELPER int within_segment(int place, int control) {
  return (own_lane() & segment_bits(control)) | (place & 31 & ~segment_bits(control));
}

#define SHUFFLES_OF(T, name, mode)                                                                       \
  ulong __llvm_nvvm_shfl_sync_##name##p(uint mask, T value, int by, int control) {                       \
    return with_predicate(MASKED(shuffle, or, T, value, mode##_source(by, control)),                     \
                          mode##_is_in_range(by, control));                                              \
  }                                                                                                      \
  T __llvm_nvvm_shfl_sync_##name(uint mask, T value, int by, int control) {                              \
    return T##_from_bits(MASKED(shuffle, or, T, value, mode##_source(by, control)));                     \
  }                                                                                                      \
  T __llvm_nvvm_shfl_##name(T value, int by, int control) {                                              \
    return T##_from_bits(ACTIVE(shuffle, or, T, value, mode##_source(by, control)));                     \
  }

// A lane whose source is out of range reads its own value.
#define SHUFFLES(mode, wanted, compare)                                           \
  HELPER bool mode##_is_in_range(int by, int control) {                           \
    return (wanted)compare within_segment(control, control);                      \
  }                                                                               \
  HELPER int mode##_source(int by, int control) {                                 \
    return own_lane() + mode##_is_in_range(by, control) * ((wanted)-own_lane());  \
  }                                                                               \
  SHUFFLES_OF(int, mode##_i32, mode) SHUFFLES_OF(float, mode##_f32, mode)

SHUFFLES(up, own_lane() - (by & 31), >=)
SHUFFLES(down, own_lane() + (by & 31), <=)
SHUFFLES(bfly, own_lane() ^ (by & 31), <=)
SHUFFLES(idx, within_segment(by, control), <=)

uint __llvm_nvvm_activemask(void) { return ACTIVE(ballot, or, uint, 1, 0); }

// Each vote sets one of two bits, and the lanes agree unless both end up set.
#define VOTES(TEAM, suffix, ...)                                                                    \
  uint __llvm_nvvm_vote_ballot##suffix(__VA_ARGS__) { return TEAM(ballot, or, uint, vote, 0); }     \
  bool __llvm_nvvm_vote_any##suffix(__VA_ARGS__) { return TEAM(reduce, or, uint, vote, 0); }        \
  bool __llvm_nvvm_vote_all##suffix(__VA_ARGS__) { return TEAM(reduce, and, uint, vote, 0); }       \
  bool __llvm_nvvm_vote_uni##suffix(__VA_ARGS__) { return TEAM(reduce, or, uint, 1 + vote, 0) != 3; }

VOTES(ACTIVE, , bool vote)
VOTES(MASKED, _sync, uint mask, bool vote)

#define MATCHES(T, name)                                                                                \
  uint __llvm_nvvm_match_any_sync_##name(uint mask, T value) { return MASKED(match, or, T, value, 0); } \
  ulong __llvm_nvvm_match_all_sync_##name##p(uint mask, T value) {                                      \
    const uint alike = MASKED(match, or, T, value, 0);                                                  \
    const bool are_all = alike == MASKED(ballot, or, uint, 1, 0);                                       \
    return with_predicate(are_all * alike, are_all);                                                    \
  }

MATCHES(uint, i32)
MATCHES(ulong, i64)

#define REDUCTION(name, op, T) \
  T __llvm_nvvm_redux_sync_##name(T value, uint mask) { return MASKED(reduce, op, T, value, 0); }

REDUCTION(add, add, int)
REDUCTION(min, min, int)
REDUCTION(max, max, int)
REDUCTION(umin, min, uint)
REDUCTION(umax, max, uint)
REDUCTION(and, and, uint)
REDUCTION(or, or, uint)
REDUCTION(xor, xor, uint)
