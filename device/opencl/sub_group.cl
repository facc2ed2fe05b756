// cl_khr_subgroups, whose collectives need every lane, and the extensions to it, which take the active ones.
#include "collective.h"

VOTES(sub_group, subgroup)
FOR_SCALARS(ARITHMETIC, sub_group, subgroup)

#define SCALAR_BROADCAST(name, team, T) \
  BUILTIN T name(T value, uint lane) { return EXCHANGE(team, broadcast, T, value, lane); }
#define VECTOR_BROADCAST(name, T, N)                                      \
  BUILTIN T##N name(T##N value, uint lane) {                              \
    return (T##N)(name(value.LOW_##N, lane), name(value.HIGH_##N, lane)); \
  }
#define BROADCASTS(name, team, T) SCALAR_BROADCAST(name, team, T) FOR_VECTOR_WIDTHS(VECTOR_BROADCAST, name, T)

FOR_SCALARS(BROADCASTS, sub_group_broadcast, subgroup)

// cl_khr_subgroup_ballot. A subgroup has at most 64 lanes, so the upper half of a mask is zero.

HELPER ulong ballot(int predicate) {
  return __gridsan_collective(gridsan_team_active_lanes, gridsan_collective_ballot, gridsan_op_or, TYPE_uint,
                              predicate != 0, 0);
}
HELPER uint4 to_mask(ulong lanes) { return (uint4)((uint)lanes, (uint)(lanes >> 32), 0, 0); }
HELPER ulong all_lanes(void) { return ~0UL >> (64 - get_sub_group_size()); }
HELPER ulong lanes_in(uint4 mask) { return ((ulong)mask.y << 32 | mask.x) & all_lanes(); }
HELPER ulong this_lane(void) { return 1UL << get_sub_group_local_id(); }
HELPER ulong lower_lanes(void) { return this_lane() - 1; }
HELPER uint first_active_lane(void) { return ctz(ballot(1)); }

BUILTIN uint4 get_sub_group_eq_mask(void) { return to_mask(this_lane()); }
BUILTIN uint4 get_sub_group_lt_mask(void) { return to_mask(lower_lanes()); }
BUILTIN uint4 get_sub_group_le_mask(void) { return to_mask(lower_lanes() | this_lane()); }
BUILTIN uint4 get_sub_group_ge_mask(void) { return to_mask(all_lanes() & ~lower_lanes()); }
BUILTIN uint4 get_sub_group_gt_mask(void) { return to_mask(all_lanes() & ~lower_lanes() & ~this_lane()); }

BUILTIN uint4 sub_group_ballot(int predicate) { return to_mask(ballot(predicate)); }
BUILTIN int sub_group_inverse_ballot(uint4 mask) { return (lanes_in(mask) & this_lane()) != 0; }
BUILTIN int sub_group_ballot_bit_extract(uint4 mask, uint lane) { return mask[lane / 32 % 4] >> lane & 1; }
BUILTIN uint sub_group_ballot_bit_count(uint4 mask) { return popcount(lanes_in(mask)); }
BUILTIN uint sub_group_ballot_exclusive_scan(uint4 mask) { return popcount(lanes_in(mask) & lower_lanes()); }
BUILTIN uint sub_group_ballot_inclusive_scan(uint4 mask) {
  return popcount(lanes_in(mask) & (lower_lanes() | this_lane()));
}
BUILTIN uint sub_group_ballot_find_lsb(uint4 mask) { return ctz(lanes_in(mask)); }
BUILTIN uint sub_group_ballot_find_msb(uint4 mask) { return 63 - clz(lanes_in(mask)); }

#define BROADCAST_FIRST(T)                                              \
  BUILTIN T sub_group_broadcast_first(T value) {                        \
    return sub_group_non_uniform_broadcast(value, first_active_lane()); \
  }

FOR_SCALARS(BROADCASTS, sub_group_non_uniform_broadcast, active_lanes)
FOR_SCALARS(APPLY, BROADCAST_FIRST)

// cl_khr_subgroup_non_uniform_vote

#define ALL_EQUAL(T)                                                             \
  BUILTIN int sub_group_non_uniform_all_equal(T value) {                         \
    return sub_group_non_uniform_all(value == sub_group_broadcast_first(value)); \
  }

VOTES(sub_group_non_uniform, active_lanes)
FOR_SCALARS(APPLY, ALL_EQUAL)
BUILTIN int sub_group_elect(void) { return get_sub_group_local_id() == first_active_lane(); }

// cl_khr_subgroup_non_uniform_arithmetic and cl_khr_subgroup_clustered_reduce

#define NON_UNIFORM(op, T)                                                \
  REDUCTION_AND_SCANS(sub_group_non_uniform, active_lanes, op, T)         \
  BUILTIN T sub_group_clustered_reduce_##op(T value, uint cluster_size) { \
    return COLLECTIVE(active_lanes, reduce, op, T, value, cluster_size);  \
  }

FOR_SCALARS(NON_UNIFORM, add)
FOR_SCALARS(NON_UNIFORM, mul)
FOR_SCALARS(NON_UNIFORM, min)
FOR_SCALARS(NON_UNIFORM, max)
FOR_INTEGERS(NON_UNIFORM, and)
FOR_INTEGERS(NON_UNIFORM, or)
FOR_INTEGERS(NON_UNIFORM, xor)

// Masked, because an exclusive scan by `and` starts with all bits set.
#define LOGICAL_FORM(what, op)                                             \
  BUILTIN int sub_group_non_uniform_##what##_logical_##op(int predicate) { \
    return sub_group_non_uniform_##what##_##op((int)(predicate != 0)) & 1; \
  }
#define LOGICAL(op)                                                                       \
  LOGICAL_FORM(reduce, op)                                                                \
  LOGICAL_FORM(scan_inclusive, op)                                                        \
  LOGICAL_FORM(scan_exclusive, op)                                                        \
  BUILTIN int sub_group_clustered_reduce_logical_##op(int predicate, uint cluster_size) { \
    return sub_group_clustered_reduce_##op((int)(predicate != 0), cluster_size);          \
  }

LOGICAL(and)
LOGICAL(or)
LOGICAL(xor)

// cl_khr_subgroup_shuffle and cl_khr_subgroup_shuffle_relative. What comes from a lane that is inactive or
// does not exist is undefined.

#define RELATIVE_SHUFFLE(name, op, T) \
  BUILTIN T name(T value, uint by) { return sub_group_shuffle(value, get_sub_group_local_id() op by); }
#define SHUFFLES(T)                                         \
  BUILTIN T sub_group_shuffle(T value, uint lane) {         \
    return EXCHANGE(active_lanes, shuffle, T, value, lane); \
  }                                                         \
  RELATIVE_SHUFFLE(sub_group_shuffle_xor, ^, T)             \
  RELATIVE_SHUFFLE(sub_group_shuffle_up, -, T)              \
  RELATIVE_SHUFFLE(sub_group_shuffle_down, +, T)

FOR_SCALARS(APPLY, SHUFFLES)
