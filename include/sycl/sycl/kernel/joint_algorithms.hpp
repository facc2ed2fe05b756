// The algorithms that a group runs over a range of memory. Which member touches which element is unspecified,
// and the engine runs a group's members one after another, so the leader does all the work.
#pragma once

#include "group_functions.hpp"

namespace sycl {
namespace detail {

template <class Pointer>
using Pointee = std::remove_cv_t<typename std::iterator_traits<Pointer>::value_type>;

/// Gives each member what `work()` gave the leader.
template <class Group, class Pointer, class Work>
auto jointly(Group team, const Pointer& first, const Pointer& last, const Work& work) {
  expect_alike<Group>(reinterpret_cast<std::uintptr_t>(&*first));
  expect_alike<Group>(last - first);
  group_barrier(team);
  Room<decltype(work())> result;
  if (team.leader()) result.set(work());
  group_barrier(team);
  take_from<Group, gridsan_collective_broadcast>(0, result);
  return result.get();
}

}  // namespace detail

template <class Group, class Pointer, class Predicate, detail::IfGroup<Group> = 0>
bool joint_any_of(Group team, Pointer first, Pointer last, Predicate predicate) {
  return detail::jointly(team, first, last, [&] {
    bool holds = false;
    for (Pointer at = first; at < last; ++at) holds |= static_cast<bool>(predicate(*at));
    return holds;
  });
}

template <class Group, class Pointer, class Predicate, detail::IfGroup<Group> = 0>
bool joint_all_of(Group team, Pointer first, Pointer last, Predicate predicate) {
  return !joint_any_of(team, first, last, [&](auto& element) { return !predicate(element); });
}

template <class Group, class Pointer, class Predicate, detail::IfGroup<Group> = 0>
bool joint_none_of(Group team, Pointer first, Pointer last, Predicate predicate) {
  return !joint_any_of(team, first, last, predicate);
}

template <class Group, class Pointer, class T, class Operation, detail::IfGroup<Group> = 0>
T joint_reduce(Group team, Pointer first, Pointer last, T initial, Operation operation) {
  return detail::jointly(team, first, last, [&] {
    for (Pointer at = first; at < last; ++at) initial = operation(initial, *at);
    return initial;
  });
}

template <class Group, class Pointer, class Operation, detail::IfGroup<Group> = 0>
detail::Pointee<Pointer> joint_reduce(Group team, Pointer first, Pointer last, Operation operation) {
  using T = detail::Pointee<Pointer>;
  if constexpr (has_known_identity_v<Operation, T>)
    return joint_reduce(team, first, last, known_identity_v<Operation, T>, operation);
  else
    return detail::jointly(team, first, last, [&] {
      T total = *first;
      for (Pointer at = first + 1; at < last; ++at) total = operation(total, *at);
      return total;
    });
}

template <class Group, class In, class Out, class T, class Operation, detail::IfGroup<Group> = 0>
Out joint_exclusive_scan(Group team, In first, In last, Out result, T initial, Operation operation) {
  return result + detail::jointly(team, first, last, [&] {
           for (std::ptrdiff_t index = 0; index < last - first; ++index) {
             const detail::Pointee<In> element = first[index];
             result[index] = initial;
             initial = operation(initial, element);
           }
           return last - first;
         });
}

template <class Group, class In, class Out, class Operation, detail::IfGroup<Group> = 0>
Out joint_exclusive_scan(Group team, In first, In last, Out result, Operation operation) {
  return joint_exclusive_scan(team, first, last, result, known_identity_v<Operation, detail::Pointee<Out>>,
                              operation);
}

template <class Group, class In, class Out, class Operation, class T, detail::IfGroup<Group> = 0>
Out joint_inclusive_scan(Group team, In first, In last, Out result, Operation operation, T initial) {
  return result + detail::jointly(team, first, last, [&] {
           for (std::ptrdiff_t index = 0; index < last - first; ++index)
             result[index] = initial = operation(initial, first[index]);
           return last - first;
         });
}

template <class Group, class In, class Out, class Operation, detail::IfGroup<Group> = 0>
Out joint_inclusive_scan(Group team, In first, In last, Out result, Operation operation) {
  return result + detail::jointly(team, first, last, [&] {
           if (first < last) result[0] = first[0];
           for (std::ptrdiff_t index = 1; index < last - first; ++index)
             result[index] = operation(result[index - 1], first[index]);
           return last - first;
         });
}

}  // namespace sycl
