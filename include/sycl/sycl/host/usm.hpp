// Unified shared memory.
#pragma once

#include <cstddef>
#include <type_traits>

#include "queue.hpp"

namespace sycl {
namespace usm {

enum class alloc { host, device, shared, unknown };

}  // namespace usm

namespace detail {

/// Null if there is no room, or nothing is asked for.
void* allocate(std::size_t alignment, std::size_t count, std::size_t element_bytes, usm::alloc kind);

template <class T>
T* allocate(std::size_t alignment, std::size_t count, usm::alloc kind) {
  if constexpr (std::is_void_v<T>)
    return allocate(alignment, count, 1, kind);
  else
    return static_cast<T*>(allocate(alignment != 0 ? alignment : alignof(T), count, sizeof(T), kind));
}

}  // namespace detail

// There is one device, so it does not matter how a call names it. Without a type, a count is of bytes.
#define __GRIDSAN_USM(suffix, kind, ...)                                          \
  template <class T = void>                                                       \
  T* malloc##suffix(std::size_t count, __VA_ARGS__, const property_list& = {}) {  \
    return detail::allocate<T>(0, count, kind);                                   \
  }                                                                               \
  template <class T = void>                                                       \
  T* aligned_alloc##suffix(std::size_t alignment, std::size_t count, __VA_ARGS__, \
                           const property_list& = {}) {                           \
    return detail::allocate<T>(alignment, count, kind);                           \
  }
__GRIDSAN_USM(_device, usm::alloc::device, const queue&)
__GRIDSAN_USM(_device, usm::alloc::device, const device&, const context&)
__GRIDSAN_USM(_shared, usm::alloc::shared, const queue&)
__GRIDSAN_USM(_shared, usm::alloc::shared, const device&, const context&)
__GRIDSAN_USM(_host, usm::alloc::host, const queue&)
__GRIDSAN_USM(_host, usm::alloc::host, const context&)
__GRIDSAN_USM(, kind, const queue&, usm::alloc kind)
__GRIDSAN_USM(, kind, const device&, const context&, usm::alloc kind)
#undef __GRIDSAN_USM

void free(void* pointer, const context& owner);
void free(void* pointer, const queue& owner);

usm::alloc get_pointer_type(const void* pointer, const context& owner);
device get_pointer_device(const void* pointer, const context& owner);

template <class T, usm::alloc Kind, std::size_t Alignment = 0>
class usm_allocator {
  static_assert(Kind != usm::alloc::device, "the host cannot construct elements in device memory");

 public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <class U>
  struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };

  usm_allocator(const context& owner, const device&, const property_list& = {}) : context_(owner) {}
  usm_allocator(const queue& owner, const property_list& = {}) : context_(owner.get_context()) {}

  template <class U>
  usm_allocator(const usm_allocator<U, Kind, Alignment>& other) noexcept : context_(other.context_) {}

  T* allocate(std::size_t count) {
    T* const memory = detail::allocate<T>(Alignment, count, Kind);
    if (memory == nullptr && count != 0) throw exception(errc::memory_allocation, "the device has no room");
    return memory;
  }

  void deallocate(T* memory, std::size_t) { free(memory, context_); }

  template <class U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return Kind == OtherKind && Alignment == OtherAlignment && context_ == other.context_;
  }

  template <class U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return !(*this == other);
  }

 private:
  template <class, usm::alloc, std::size_t>
  friend class usm_allocator;

  context context_;
};

}  // namespace sycl
