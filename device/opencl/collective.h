// What the collectives of groups and of subgroups have in common.
#pragma once

#include "operands.h"

#define COLLECTIVE(team, what, op, T, value, operand)                                                 \
  T##_from_bits(__gridsan_collective(gridsan_team_##team, gridsan_collective_##what, gridsan_op_##op, \
                                     TYPE_##T, to_bits((T)(value)), operand))

// For the collectives that only move a value, which ignore the operator.
#define EXCHANGE(team, what, T, value, member) COLLECTIVE(team, what, add, T, value, member)

#define REDUCTION(prefix, team, what, op, T) \
  BUILTIN T prefix##_##what##_##op(T value) { return COLLECTIVE(team, what, op, T, value, 0); }

#define REDUCTION_AND_SCANS(prefix, team, op, T) \
  REDUCTION(prefix, team, reduce, op, T)         \
  REDUCTION(prefix, team, scan_inclusive, op, T) \
  REDUCTION(prefix, team, scan_exclusive, op, T)

#define ARITHMETIC(prefix, team, T)         \
  REDUCTION_AND_SCANS(prefix, team, add, T) \
  REDUCTION_AND_SCANS(prefix, team, min, T) \
  REDUCTION_AND_SCANS(prefix, team, max, T)

#define VOTES(prefix, team)                                                                                 \
  BUILTIN int prefix##_all(int predicate) { return COLLECTIVE(team, reduce, and, int, predicate != 0, 0); } \
  BUILTIN int prefix##_any(int predicate) { return COLLECTIVE(team, reduce, or, int, predicate != 0, 0); }
