// Barriers, and the functions that work on one value of each member of a group. SYCL has each call happen
// before any returns, so unlike those of other languages they all order memory.
#pragma once

#include "collectives.hpp"

namespace sycl {
namespace detail {

template <class Group>
using IfGroup = std::enable_if_t<is_group_v<Group>, int>;

}  // namespace detail

template <class Group, detail::IfGroup<Group> = 0>
void group_barrier(Group, memory_scope scope = Group::fence_scope) {
  __gridsan_barrier(detail::team_of<Group>, detail::all_memory, detail::scope_code(scope));
}

template <class Group, class T, detail::IfGroup<Group> = 0>
T group_broadcast(Group team, T x, typename Group::linear_id_type member = 0) {
  group_barrier(team);
  detail::take_from<Group, gridsan_collective_broadcast>(member, x);
  return x;
}

template <class Group, class T, detail::IfGroup<Group> = 0>
T group_broadcast(Group team, T x, typename Group::id_type member) {
  return group_broadcast(team, x, detail::linear_index(member, team.get_local_range()));
}

// What comes from beyond the sub-group is undefined, and is reported if it is used.

template <class T>
T select_from_group(sub_group team, T x, id<1> member) {
  group_barrier(team);
  detail::take_from<sub_group, gridsan_collective_shuffle>(member, x);
  return x;
}

template <class T>
T shift_group_left(sub_group team, T x, std::uint32_t delta = 1) {
  group_barrier(team);
  detail::take_alike(team.get_local_linear_id() + delta, delta, x);
  return x;
}

template <class T>
T shift_group_right(sub_group team, T x, std::uint32_t delta = 1) {
  group_barrier(team);
  detail::take_alike(team.get_local_linear_id() - delta, delta, x);
  return x;
}

template <class T>
T permute_group_by_xor(sub_group team, T x, std::uint32_t mask) {
  group_barrier(team);
  detail::take_alike(team.get_local_linear_id() ^ mask, mask, x);
  return x;
}

template <class Group, class T, class Operation, detail::IfGroup<Group> = 0>
T reduce_over_group(Group team, T x, Operation operation) {
  group_barrier(team);
  return detail::reduce<Group>(x, operation);
}

template <class Group, class V, class T, class Operation, detail::IfGroup<Group> = 0>
T reduce_over_group(Group team, V x, T initial, Operation operation) {
  return operation(initial, reduce_over_group(team, static_cast<T>(x), operation));
}

template <class Group, class T, class Operation, detail::IfGroup<Group> = 0>
T inclusive_scan_over_group(Group team, T x, Operation operation) {
  group_barrier(team);
  return detail::inclusive_scan<Group>(x, operation);
}

template <class Group, class V, class Operation, class T, detail::IfGroup<Group> = 0>
T inclusive_scan_over_group(Group team, V x, Operation operation, T initial) {
  return operation(initial, inclusive_scan_over_group(team, static_cast<T>(x), operation));
}

template <class Group, class V, class T, class Operation, detail::IfGroup<Group> = 0>
T exclusive_scan_over_group(Group team, V x, T initial, Operation operation) {
  T before = inclusive_scan_over_group(team, static_cast<T>(x), operation);
  detail::take_from<Group, gridsan_collective_shuffle>(team.get_local_linear_id() - 1, before);
  if (team.leader()) return initial;
  return operation(initial, before);
}

template <class Group, class T, class Operation, detail::IfGroup<Group> = 0>
T exclusive_scan_over_group(Group team, T x, Operation operation) {
  // The engine's identities are not those of a bool.
  if constexpr (detail::is_native<Operation, T> && !std::is_same_v<T, bool>) {
    group_barrier(team);
    return detail::collective<Group, gridsan_collective_scan_exclusive, detail::operator_code<Operation, T>>(
        x);
  } else {
    return exclusive_scan_over_group(team, x, known_identity_v<Operation, T>, operation);
  }
}

template <class Group, detail::IfGroup<Group> = 0>
bool any_of_group(Group team, bool holds) {
  return reduce_over_group(team, holds, logical_or<bool>());
}

template <class Group, detail::IfGroup<Group> = 0>
bool all_of_group(Group team, bool holds) {
  return reduce_over_group(team, holds, logical_and<bool>());
}

template <class Group, detail::IfGroup<Group> = 0>
bool none_of_group(Group team, bool holds) {
  return !any_of_group(team, holds);
}

template <class Group, class T, class Predicate, detail::IfGroup<Group> = 0>
bool any_of_group(Group team, T x, Predicate predicate) {
  return any_of_group(team, predicate(x));
}

template <class Group, class T, class Predicate, detail::IfGroup<Group> = 0>
bool all_of_group(Group team, T x, Predicate predicate) {
  return all_of_group(team, predicate(x));
}

template <class Group, class T, class Predicate, detail::IfGroup<Group> = 0>
bool none_of_group(Group team, T x, Predicate predicate) {
  return !any_of_group(team, predicate(x));
}

}  // namespace sycl
