// Local memory that a kernel declares for itself, as CUDA's `__shared__` does.
#pragma once

#include <new>
#include <utility>

#include "../../kernel/group_functions.hpp"

#define SYCL_EXT_ONEAPI_LOCAL_MEMORY 1

/// The front end makes this a variable of the work-group's: one for each way that a kernel can get here.
extern "C" void* __gridsan_new_local(std::size_t bytes, std::size_t alignment,
                                     std::size_t element_bytes) noexcept;

namespace sycl {
namespace detail {

template <class T>
T* new_local() {
  static_assert(std::is_trivially_destructible_v<T>, "local memory is never destroyed");
  if (!__gridsan_on_device()) __builtin_trap();
  return static_cast<T*>(__gridsan_new_local(sizeof(T), alignof(T), sizeof(std::remove_all_extents_t<T>)));
}

template <class Group, class Construct>
void construct_once(Group team, const Construct& construct) {
  if (team.leader()) construct();
  group_barrier(team);
}

}  // namespace detail

namespace ext::oneapi {

template <class T, int Dimensions>
local_ptr<T> group_local_memory_for_overwrite(group<Dimensions> team) {
  T* const object = sycl::detail::new_local<T>();
  if constexpr (!std::is_trivially_default_constructible_v<T>)
    sycl::detail::construct_once(team, [&] { ::new (static_cast<void*>(object)) T; });
  return object;
}

template <class T, int Dimensions, class... Arguments>
local_ptr<T> group_local_memory(group<Dimensions> team, Arguments&&... arguments) {
  T* const object = sycl::detail::new_local<T>();
  sycl::detail::construct_once(
      team, [&] { ::new (static_cast<void*>(object)) T{std::forward<Arguments>(arguments)...}; });
  return object;
}

}  // namespace ext::oneapi
}  // namespace sycl
