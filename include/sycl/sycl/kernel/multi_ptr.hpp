// Pointers that name their address space. Each is a plain pointer underneath, as the engine knows the space
// of every object.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "../host/declarations.hpp"
#include "intrinsics.hpp"

namespace sycl {

using addrspace = access::address_space;
inline constexpr addrspace addrspace_global = addrspace::global_space;
inline constexpr addrspace addrspace_local = addrspace::local_space;
inline constexpr addrspace addrspace_private = addrspace::private_space;
inline constexpr addrspace addrspace_generic = addrspace::generic_space;

template <class T>
struct remove_decoration {
  using type = T;
};

template <class T>
using remove_decoration_t = T;

/// Dereferencing, subscripts and comparisons are those of the plain pointer that it converts to.
template <class T, addrspace Space, access::decorated Decorated = access::decorated::legacy>
class multi_ptr {
  template <class U, addrspace From>
  static constexpr bool is_widening =
      std::is_convertible_v<U*, T*> && (From == Space || Space == addrspace::generic_space);

  template <class Offset>
  using IfOffset = std::enable_if_t<std::is_convertible_v<Offset, std::ptrdiff_t>, int>;

 public:
  static constexpr bool is_decorated = Decorated == access::decorated::yes;
  static constexpr addrspace address_space = Space;

  using value_type = T;
  using element_type = T;
  using pointer = T*;
  using reference = std::add_lvalue_reference_t<T>;
  using pointer_t = pointer;
  using const_pointer_t = const T*;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const T>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;

  multi_ptr() = default;
  multi_ptr(T* address) : address_(address) {}

  template <class U, addrspace From, access::decorated D, std::enable_if_t<is_widening<U, From>, int> = 0>
  multi_ptr(const multi_ptr<U, From, D>& other) : address_(other.get()) {}

  template <class U, addrspace From, access::decorated D, std::enable_if_t<!is_widening<U, From>, int> = 0>
  explicit multi_ptr(const multi_ptr<U, From, D>& other) : address_(static_cast<T*>(other.get())) {}

  /// SYCL 1.2.1 makes a pointer to mutable elements even of an accessor that only reads.
  template <class U, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
  multi_ptr(const accessor<U, Dimensions, Mode, Target, IsPlaceholder>& elements)
      : address_(const_cast<U*>(static_cast<const U*>(elements.get_pointer()))) {}

  template <class U, int Dimensions>
  multi_ptr(const local_accessor<U, Dimensions>& elements)
      : address_(static_cast<U*>(elements.get_pointer())) {}

  T* get() const { return address_; }
  T* get_raw() const { return address_; }
  T* get_decorated() const { return address_; }
  T* operator->() const { return address_; }
  operator T*() const { return address_; }

  /// A hint, and no access.
  void prefetch(std::size_t) const {}

  template <class Offset, IfOffset<Offset> = 0>
  friend multi_ptr operator+(const multi_ptr& start, const Offset& offset) {
    return start.address_ + static_cast<std::ptrdiff_t>(offset);
  }
  template <class Offset, IfOffset<Offset> = 0>
  friend multi_ptr operator-(const multi_ptr& start, const Offset& offset) {
    return start.address_ - static_cast<std::ptrdiff_t>(offset);
  }
  friend multi_ptr& operator+=(multi_ptr& self, std::ptrdiff_t offset) { return self = self + offset; }
  friend multi_ptr& operator-=(multi_ptr& self, std::ptrdiff_t offset) { return self = self - offset; }
  friend multi_ptr& operator++(multi_ptr& self) { return self += 1; }
  friend multi_ptr& operator--(multi_ptr& self) { return self -= 1; }
  friend multi_ptr operator++(multi_ptr& self, int) { return self.address_++; }
  friend multi_ptr operator--(multi_ptr& self, int) { return self.address_--; }

 private:
  T* address_ = nullptr;
};

template <class T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
multi_ptr(accessor<T, Dimensions, Mode, Target, IsPlaceholder>)
    -> multi_ptr<std::conditional_t<Mode == access_mode::read, const T, T>,
                 Target == target::local             ? addrspace::local_space
                 : Target == target::constant_buffer ? addrspace::constant_space
                                                     : addrspace::global_space,
                 access::decorated::no>;

template <class T, int Dimensions>
multi_ptr(local_accessor<T, Dimensions>) -> multi_ptr<T, addrspace::local_space, access::decorated::no>;

#define __GRIDSAN_POINTERS(space)                                             \
  template <class T, access::decorated Decorated = access::decorated::legacy> \
  using space##_ptr = multi_ptr<T, addrspace::space##_space, Decorated>;      \
  template <class T>                                                          \
  using raw_##space##_ptr = space##_ptr<T, access::decorated::no>;            \
  template <class T>                                                          \
  using decorated_##space##_ptr = space##_ptr<T, access::decorated::yes>;
__GRIDSAN_POINTERS(global)
__GRIDSAN_POINTERS(local)
__GRIDSAN_POINTERS(private)
__GRIDSAN_POINTERS(generic)
#undef __GRIDSAN_POINTERS

template <class T>
using constant_ptr = multi_ptr<T, addrspace::constant_space>;

namespace detail {

template <addrspace Space>
bool is_in_space(const volatile void* address) {
  if constexpr (Space == addrspace::generic_space) {
    return true;
  } else if (__gridsan_on_device()) {
    const int space = __gridsan_space(address);
    if constexpr (Space == addrspace::local_space) return space == gridsan_space_shared;
    if constexpr (Space == addrspace::private_space) return space == gridsan_space_thread;
    return space != gridsan_space_shared && space != gridsan_space_thread;
  } else {
    return true;
  }
}

}  // namespace detail

/// Null if `address` is in another space.
template <addrspace Space, access::decorated Decorated, class T>
multi_ptr<T, Space, Decorated> address_space_cast(T* address) {
  return detail::is_in_space<Space>(address) ? address : nullptr;
}

template <class T, addrspace Space, access::decorated Decorated = access::decorated::legacy>
multi_ptr<T, Space, Decorated> make_ptr(T* address) {
  return address;
}

}  // namespace sycl
