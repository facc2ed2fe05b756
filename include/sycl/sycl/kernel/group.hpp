// group and sub_group. Neither holds anything: each asks the engine where the calling work-item is.
#pragma once

#include "memory_model.hpp"
#include "multi_ptr.hpp"
#include "range.hpp"

namespace sycl {

class device_event {
 public:
  explicit device_event(std::size_t handle) : handle_(handle) {}

  void wait() const { __gridsan_group_wait(handle_); }

 private:
  std::size_t handle_;
};

namespace detail {

/// The engine's answers to a GridsanQuery, as a range or an id.
template <class Point, int What>
Point query_all() {
  return Point::generate([](int d) { return query<Point::dimensions>(What, d); });
}

/// What `group` and `nd_item` both offer.
class GroupMemory {
 public:
  template <class T, access::decorated ToDecorated, class U, addrspace From, access::decorated FromDecorated>
  device_event async_work_group_copy(local_ptr<T, ToDecorated> to, multi_ptr<U, From, FromDecorated> from,
                                     std::size_t count, std::size_t from_stride = 1) const {
    return copy<T>(to, from, count, 1, from_stride);
  }

  template <class T, access::decorated ToDecorated, class U, access::decorated FromDecorated>
  device_event async_work_group_copy(global_ptr<T, ToDecorated> to, local_ptr<U, FromDecorated> from,
                                     std::size_t count, std::size_t to_stride = 1) const {
    return copy<T>(to, from, count, to_stride, 1);
  }

  template <class... Events>
  void wait_for(const Events&... events) const {
    (events.wait(), ...);
  }

  template <access_mode Mode = access_mode::read_write>
  void mem_fence(access::fence_space space = access::fence_space::global_and_local) const {
    constexpr int order = Mode == access_mode::read    ? gridsan_order_acquire
                          : Mode == access_mode::write ? gridsan_order_release
                                                       : gridsan_order_acq_rel;
    __gridsan_fence(fenced_by(space), order, gridsan_scope_group);
  }

 private:
  template <class T>
  static device_event copy(T* to, const T* from, std::size_t count, std::size_t to_stride,
                           std::size_t from_stride) {
    return device_event(__gridsan_group_copy(to, from, sizeof(T), count, to_stride, from_stride, 0));
  }
};

}  // namespace detail

template <int Dimensions = 1>
class group : public detail::GroupMemory {
 public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = std::size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  id_type get_group_id() const { return detail::query_all<id_type, gridsan_query_group_id>(); }
  id_type get_local_id() const { return detail::query_all<id_type, gridsan_query_local_id>(); }
  range_type get_local_range() const { return detail::query_all<range_type, gridsan_query_local_size>(); }
  range_type get_group_range() const { return detail::query_all<range_type, gridsan_query_group_count>(); }
  range_type get_global_range() const { return detail::query_all<range_type, gridsan_query_global_size>(); }
  range_type get_max_local_range() const { return get_local_range(); }
  id_type get_id() const { return get_group_id(); }

  std::size_t get_group_id(int d) const { return detail::query<Dimensions>(gridsan_query_group_id, d); }
  std::size_t get_local_id(int d) const { return detail::query<Dimensions>(gridsan_query_local_id, d); }
  std::size_t get_local_range(int d) const { return detail::query<Dimensions>(gridsan_query_local_size, d); }
  std::size_t get_group_range(int d) const { return detail::query<Dimensions>(gridsan_query_group_count, d); }
  std::size_t get_global_range(int d) const {
    return detail::query<Dimensions>(gridsan_query_global_size, d);
  }
  std::size_t get_id(int d) const { return get_group_id(d); }
  std::size_t operator[](int d) const { return get_group_id(d); }

  std::size_t get_group_linear_id() const {
    if constexpr (Dimensions == 1)
      return get_group_id(0);
    else
      return detail::linear_index(get_group_id(), get_group_range());
  }
  std::size_t get_linear_id() const { return get_group_linear_id(); }
  std::size_t get_local_linear_id() const { return __gridsan_query(gridsan_query_local_index, 0); }
  std::size_t get_group_linear_range() const { return get_group_range().size(); }
  std::size_t get_local_linear_range() const { return get_local_range().size(); }
  bool leader() const { return get_local_linear_id() == 0; }

  // hierarchical.hpp defines these.
  template <class Function>
  void parallel_for_work_item(const Function& function) const;
  template <class Function>
  void parallel_for_work_item(range_type logical_range, const Function& function) const;

  friend bool operator==(const group&, const group&) { return true; }
  friend bool operator!=(const group&, const group&) { return false; }
};

/// A run of a work-group's items, by their linear ids. The last one of a group may be short.
class sub_group {
 public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  std::uint32_t get_group_linear_id() const { return index_in_group() / lanes(); }
  std::uint32_t get_local_linear_id() const { return index_in_group() % lanes(); }
  std::uint32_t get_group_linear_range() const { return (group_size() + lanes() - 1) / lanes(); }
  std::uint32_t get_local_linear_range() const {
    return __builtin_elementwise_min(lanes(), group_size() - get_group_linear_id() * lanes());
  }

  id<1> get_group_id() const { return get_group_linear_id(); }
  id<1> get_local_id() const { return get_local_linear_id(); }
  range<1> get_group_range() const { return get_group_linear_range(); }
  range<1> get_local_range() const { return get_local_linear_range(); }
  range<1> get_max_local_range() const { return lanes(); }
  bool leader() const { return get_local_linear_id() == 0; }

  friend bool operator==(const sub_group&, const sub_group&) { return true; }
  friend bool operator!=(const sub_group&, const sub_group&) { return false; }

 private:
  static std::uint32_t lanes() { return __gridsan_query(gridsan_query_subgroup_size, 0); }
  static std::uint32_t index_in_group() { return group<3>().get_local_linear_id(); }
  static std::uint32_t group_size() { return group<3>().get_local_linear_range(); }
};

template <class T>
struct is_group : std::false_type {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
template <>
struct is_group<sub_group> : std::true_type {};

template <class T>
inline constexpr bool is_group_v = is_group<T>::value;

}  // namespace sycl
