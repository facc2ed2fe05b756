#pragma once

#include "group.hpp"
#include "nd_range.hpp"

namespace sycl {

/// It holds nothing, and asks the engine where the calling work-item is.
template <int Dimensions = 1>
class nd_item : public detail::GroupMemory {
 public:
  static constexpr int dimensions = Dimensions;

  group<Dimensions> get_group() const { return {}; }
  sub_group get_sub_group() const { return {}; }

  id<Dimensions> get_global_id() const {
    return detail::query_all<id<Dimensions>, gridsan_query_global_id>();
  }
  id<Dimensions> get_offset() const {
    return detail::query_all<id<Dimensions>, gridsan_query_global_offset>();
  }
  id<Dimensions> get_local_id() const { return get_group().get_local_id(); }
  range<Dimensions> get_global_range() const { return get_group().get_global_range(); }
  range<Dimensions> get_local_range() const { return get_group().get_local_range(); }
  range<Dimensions> get_group_range() const { return get_group().get_group_range(); }
  nd_range<Dimensions> get_nd_range() const { return {get_global_range(), get_local_range(), get_offset()}; }

  std::size_t get_global_id(int d) const { return detail::query<Dimensions>(gridsan_query_global_id, d); }
  std::size_t get_local_id(int d) const { return get_group().get_local_id(d); }
  std::size_t get_group(int d) const { return get_group().get_group_id(d); }
  std::size_t get_global_range(int d) const { return get_group().get_global_range(d); }
  std::size_t get_local_range(int d) const { return get_group().get_local_range(d); }
  std::size_t get_group_range(int d) const { return get_group().get_group_range(d); }

  std::size_t get_global_linear_id() const {
    // A kernel that never asks for the launch's size can be checked for incomplete coverage.
    if constexpr (Dimensions == 1)
      return get_global_id(0) - __gridsan_query(gridsan_query_global_offset, 0);
    else
      return detail::linear_index(get_global_id() - get_offset(), get_global_range());
  }
  std::size_t get_local_linear_id() const { return get_group().get_local_linear_id(); }
  std::size_t get_group_linear_id() const { return get_group().get_group_linear_id(); }

  void barrier(access::fence_space space = access::fence_space::global_and_local) const {
    __gridsan_barrier(gridsan_team_group, detail::fenced_by(space), gridsan_scope_group);
  }

  friend bool operator==(const nd_item&, const nd_item&) { return true; }
  friend bool operator!=(const nd_item&, const nd_item&) { return false; }
};

}  // namespace sycl
