// Moving and combining values within a group or a sub-group. Nothing here orders memory.
#pragma once

#include <new>

#include "functional.hpp"
#include "group.hpp"

namespace sycl::detail {

template <class Group>
inline constexpr int team_of = std::is_same_v<Group, sub_group> ? gridsan_team_subgroup : gridsan_team_group;

/// Room for a `T` that may not be there, and need have no default constructor.
template <class T>
class Room {
 public:
  void set(const T& value) { ::new (static_cast<void*>(bytes_)) T(value); }
  const T& get() const { return *reinterpret_cast<const T*>(bytes_); }

 private:
  alignas(T) unsigned char bytes_[sizeof(T)];
};

template <class Group, int What, int Op, class T>
T collective(T value, unsigned operand = 0) {
  return from_bits<T>(__gridsan_collective(team_of<Group>, What, Op, type_code<T>, to_bits(value), operand));
}

/// Replaces `value` by that of the member that `operand` names, a word at a time. Only copies touch the
/// bytes: a cast would count as computing with them, and padding is unwritten.
template <class Group, int What, class T>
void take_from(unsigned operand, T& value) {
  auto* const bytes = reinterpret_cast<unsigned char*>(__builtin_addressof(value));
  for_each_index<(sizeof(T) + sizeof(Bits) - 1) / sizeof(Bits)>([&](std::size_t index) {
    const std::size_t start = index * sizeof(Bits);
    const std::size_t count = sizeof(T) - start < sizeof(Bits) ? sizeof(T) - start : sizeof(Bits);
    Bits word = 0;
    __builtin_memcpy(&word, bytes + start, count);
    word = __gridsan_collective(team_of<Group>, What, gridsan_op_add, gridsan_type_u64, word, operand);
    __builtin_memcpy(bytes + start, &word, count);
  });
}

/// Takes the value of `lane`, which comes of an `argument` that the whole sub-group must pass alike.
template <class T>
void take_alike(unsigned lane, unsigned argument, T& value) {
  take_from<sub_group, gridsan_collective_uniform_shuffle>(
      __builtin_elementwise_min(lane, 0xffU) | argument << 16, value);
}

/// Has the engine report it unless all members pass the same `argument`.
template <class Group>
void expect_alike(unsigned argument) {
  collective<Group, gridsan_collective_broadcast, gridsan_op_add>(0U, argument);
}

template <class Group, class T, class Operation>
T inclusive_scan(T value, const Operation& operation) {
  if constexpr (is_native<Operation, T>) {
    return collective<Group, gridsan_collective_scan_inclusive, operator_code<Operation, T>>(value);
  } else {
    const unsigned self = Group().get_local_linear_id();
    const unsigned size = Group().get_local_linear_range();
    for (unsigned distance = 1; distance < size; distance *= 2) {
      T before = value;
      take_from<Group, gridsan_collective_shuffle>(self - distance, before);
      if (self >= distance) value = operation(before, value);
    }
    return value;
  }
}

template <class Group, class T, class Operation>
T reduce(T value, const Operation& operation) {
  if constexpr (is_native<Operation, T>) {
    return collective<Group, gridsan_collective_reduce, operator_code<Operation, T>>(value);
  } else {
    T total = detail::inclusive_scan<Group>(value, operation);
    take_from<Group, gridsan_collective_broadcast>(Group().get_local_linear_range() - 1, total);
    return total;
  }
}

}  // namespace sycl::detail
