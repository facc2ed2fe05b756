// Hierarchical kernels. Every work-item runs the code of the work-group's scope, and the front end makes that
// look as if it ran once: see src/frontend/sycl/lower_work_group_scope.hpp.
#pragma once

#include "group.hpp"
#include "item.hpp"

extern "C" {
/// The function that calls this, and all that it calls, is of a work-group's scope...
void __gridsan_work_group_scope() noexcept;
/// ...but for a function that calls this, and all that that calls.
void __gridsan_work_item_scope() noexcept;
}

namespace sycl {

template <int Dimensions>
class h_item {
  using Id = id<Dimensions>;
  using Range = range<Dimensions>;
  using Item = item<Dimensions, false>;

 public:
  static constexpr int dimensions = Dimensions;

  /// For the library: a program is given its items.
  h_item(const Id& logical_id, const Range& logical_range) : id_(logical_id), range_(logical_range) {}

  Id get_global_id() const { return detail::query_all<Id, gridsan_query_global_id>(); }
  Range get_global_range() const { return group<Dimensions>().get_global_range(); }
  Id get_local_id() const { return id_; }
  Range get_local_range() const { return range_; }
  Id get_logical_local_id() const { return id_; }
  Range get_logical_local_range() const { return range_; }
  Id get_physical_local_id() const { return group<Dimensions>().get_local_id(); }
  Range get_physical_local_range() const { return group<Dimensions>().get_local_range(); }

#define __GRIDSAN_VIEW(name)                                                                \
  Item get_##name() const { return {get_##name##_id(), get_##name##_range(), {}}; }         \
  std::size_t get_##name##_id(int dimension) const { return get_##name##_id()[dimension]; } \
  std::size_t get_##name##_range(int dimension) const { return get_##name##_range()[dimension]; }
  __GRIDSAN_VIEW(global)
  __GRIDSAN_VIEW(local)
  __GRIDSAN_VIEW(logical_local)
  __GRIDSAN_VIEW(physical_local)
#undef __GRIDSAN_VIEW

  friend bool operator==(const h_item& left, const h_item& right) {
    return left.id_ == right.id_ && left.range_ == right.range_;
  }
  friend bool operator!=(const h_item& left, const h_item& right) { return !(left == right); }

 private:
  Id id_;
  Range range_;
};

/// The front end knows this class by name, and leaves one to each work-item.
template <class T, int Dimensions = 1>
class private_memory {
 public:
  private_memory(const group<Dimensions>&) {}

  T& operator()(const h_item<Dimensions>&) { return value_; }

 private:
  T value_;
};

namespace detail {

/// Visits the logical ids that equal the calling work-item's modulo the group's size, from `Dimension` on.
template <int Dimension, int Dimensions, class Function>
void for_own_ids(id<Dimensions>& index, const range<Dimensions>& sizes, const Function& function) {
  if constexpr (Dimension == Dimensions) {
    function(h_item<Dimensions>(index, sizes));
  } else {
    const group<Dimensions> team;
    for (index[Dimension] = team.get_local_id(Dimension); index[Dimension] < sizes[Dimension];
         index[Dimension] += team.get_local_range(Dimension))
      for_own_ids<Dimension + 1>(index, sizes, function);
  }
}

/// The first barrier ends the reads that each work-item has made on behalf of the group.
template <class Function>
void in_work_item_scope(const Function& function) {
  __gridsan_work_item_scope();
  __gridsan_barrier(gridsan_team_group, all_memory, gridsan_scope_group);
  function();
  __gridsan_barrier(gridsan_team_group, all_memory, gridsan_scope_group);
}

}  // namespace detail

template <int Dimensions>
template <class Function>
void group<Dimensions>::parallel_for_work_item(const Function& function) const {
  detail::in_work_item_scope([&] { function(h_item<Dimensions>(get_local_id(), get_local_range())); });
}

template <int Dimensions>
template <class Function>
void group<Dimensions>::parallel_for_work_item(const range_type logical_range,
                                               const Function& function) const {
  detail::in_work_item_scope([&] {
    id_type index;
    detail::for_own_ids<0>(index, logical_range, function);
  });
}

}  // namespace sycl
