// What a program says of a reduction, and how the totals of its groups reach the variable.
#pragma once

#include "../detail/commands.hpp"
#include "../host/property.hpp"
#include "reducer.hpp"

namespace sycl {
namespace detail {

/// `Variable` is a pointer or an accessor. `Extent` is that of a span, and 0 for anything else.
template <class T, class Operation, class Variable, std::size_t Extent, bool HasIdentity>
struct Reduction {
  static_assert(Extent != dynamic_extent, "a reduction needs a span of static extent");

  using Reducer = reducer<T, Operation, Extent == 0 ? 0 : 1, Reduction>;
  using Total = std::conditional_t<HasIdentity, T, Partial<T>>;
  static constexpr std::size_t count = Extent == 0 ? 1 : Extent;
  static constexpr bool uses_atomics = Extent != 0 && is_native<Operation, T>;

  void reserve(Commands commands, std::size_t groups) {
    totals = static_cast<Room<Total>*>(commands.scratch((groups + 1) * count * sizeof(Total)).device);
  }

  Total combined(const Total& left, const Total& right) const { return operation(left, right); }

  /// Run by one group, once all `groups` have left their totals.
  void conclude(std::size_t groups) const {
    const group<3> team;
    for (std::size_t index = team.get_local_linear_id(); index < count;
         index += team.get_local_linear_range()) {
      Total total = identity;
      for (std::size_t each = 0; each < groups; ++each)
        total = combined(total, totals[each * count + index].get());
      if (!starts_afresh) total = combined(reduction_variable[index], total);
      if constexpr (HasIdentity)
        reduction_variable[index] = total;
      else
        reduction_variable[index] = total.room.get();
    }
  }

  Variable reduction_variable;
  Total identity;
  std::conditional_t<HasIdentity, Operation, OnPartials<Operation>> operation;
  bool starts_afresh;
  Room<Total>* totals = nullptr;
};

inline bool starts_afresh(const property_list& properties) {
  return properties.has_property<property::reduction::initialize_to_identity>();
}

template <class T, std::size_t Extent, class Variable, class Operation>
Reduction<T, Operation, Variable, Extent, true> make_reduction(const Variable& variable, const T& identity,
                                                               const Operation& operation,
                                                               const property_list& properties) {
  return {variable, identity, operation, starts_afresh(properties)};
}

template <class T, std::size_t Extent, class Variable, class Operation>
auto make_reduction(const Variable& variable, const Operation& operation, const property_list& properties) {
  if constexpr (has_known_identity_v<Operation, T>) {
    return make_reduction<T, Extent>(variable, T(known_identity_v<Operation, T>), operation, properties);
  } else {
    if (starts_afresh(properties))
      throw exception(errc::invalid, "initialize_to_identity is given for a reduction that has no identity");
    return Reduction<T, Operation, Variable, Extent, false>{variable, {}, {operation}, false};
  }
}

/// The one element of a buffer, as an array.
template <class T, int Dimensions>
struct BufferVariable {
  template <class Allocator>
  BufferVariable(buffer<T, Dimensions, Allocator>& variable, handler& group)
      : reduction_variable(variable, group) {
    if (variable.size() != 1)
      throw exception(errc::invalid, "the buffer of a reduction must have one element");
  }

  T& operator[](std::size_t) const { return reduction_variable[id<Dimensions>()]; }

  accessor<T, Dimensions> reduction_variable;
};

/// Tells an operation from the properties that may stand in its place.
template <class Operation>
using IfOperation = std::enable_if_t<!std::is_convertible_v<Operation, property_list>, int>;

}  // namespace detail

template <class T, int Dimensions, class Allocator, class Operation>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler& group, Operation operation,
               const property_list& properties = {}) {
  return detail::make_reduction<T, 0>(detail::BufferVariable<T, Dimensions>(variable, group), operation,
                                      properties);
}

template <class T, int Dimensions, class Allocator, class Operation, detail::IfOperation<Operation> = 0>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler& group,
               const std::common_type_t<T>& identity, Operation operation,
               const property_list& properties = {}) {
  return detail::make_reduction<T, 0>(detail::BufferVariable<T, Dimensions>(variable, group), identity,
                                      operation, properties);
}

template <class T, class Operation>
auto reduction(T* variable, Operation operation, const property_list& properties = {}) {
  return detail::make_reduction<T, 0>(variable, operation, properties);
}

template <class T, class Operation, detail::IfOperation<Operation> = 0>
auto reduction(T* variable, const std::common_type_t<T>& identity, Operation operation,
               const property_list& properties = {}) {
  return detail::make_reduction<T, 0>(variable, identity, operation, properties);
}

template <class T, std::size_t Extent, class Operation>
auto reduction(span<T, Extent> variables, Operation operation, const property_list& properties = {}) {
  return detail::make_reduction<T, Extent>(variables.data(), operation, properties);
}

template <class T, std::size_t Extent, class Operation, detail::IfOperation<Operation> = 0>
auto reduction(span<T, Extent> variables, const std::common_type_t<T>& identity, Operation operation,
               const property_list& properties = {}) {
  return detail::make_reduction<T, Extent>(variables.data(), identity, operation, properties);
}

}  // namespace sycl
