// Memory orders and scopes, and fences.
#pragma once

#include "../host/access.hpp"
#include "intrinsics.hpp"

namespace sycl {

enum class memory_order {
  relaxed = gridsan_order_relaxed,
  acquire = gridsan_order_acquire,
  release = gridsan_order_release,
  acq_rel = gridsan_order_acq_rel,
  seq_cst,
};

inline constexpr auto memory_order_relaxed = memory_order::relaxed;
inline constexpr auto memory_order_acquire = memory_order::acquire;
inline constexpr auto memory_order_release = memory_order::release;
inline constexpr auto memory_order_acq_rel = memory_order::acq_rel;
inline constexpr auto memory_order_seq_cst = memory_order::seq_cst;

enum class memory_scope {
  work_item = gridsan_scope_thread,
  sub_group = gridsan_scope_subgroup,
  work_group = gridsan_scope_group,
  device = gridsan_scope_device,
  system,
};

inline constexpr auto memory_scope_work_item = memory_scope::work_item;
inline constexpr auto memory_scope_sub_group = memory_scope::sub_group;
inline constexpr auto memory_scope_work_group = memory_scope::work_group;
inline constexpr auto memory_scope_device = memory_scope::device;
inline constexpr auto memory_scope_system = memory_scope::system;

namespace detail {

constexpr int order_code(memory_order order) {
  return static_cast<int>(order == memory_order::seq_cst ? memory_order::acq_rel : order);
}

constexpr int scope_code(memory_scope scope) {
  return static_cast<int>(scope == memory_scope::system ? memory_scope::device : scope);
}

constexpr int fenced_by(access::fence_space space) {
  if (space == access::fence_space::local_space) return gridsan_fence_shared;
  return space == access::fence_space::global_space ? all_memory & ~gridsan_fence_shared : all_memory;
}

}  // namespace detail

inline void atomic_fence(memory_order order, memory_scope scope) {
  __gridsan_fence(detail::all_memory, detail::order_code(order), detail::scope_code(scope));
}

}  // namespace sycl
