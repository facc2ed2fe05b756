#pragma once

#include <type_traits>
#include <utility>

#include "../detail/elements.hpp"
#include "../detail/handle.hpp"
#include "property.hpp"

namespace sycl {
namespace detail {

template <class T, int Dimensions, bool IsAtomic>
using LocalElements =
    WithDimensions<Dimensions, Elements<LocalView<std::remove_const_t<T>, at_least_one(Dimensions)>, T,
                                        IsAtomic, access::address_space::local_space>>;

template <class T, int Dimensions, bool IsAtomic>
class LocalAccess : public LocalElements<T, Dimensions, IsAtomic> {
  static constexpr int D = at_least_one(Dimensions);

 public:
  using LocalElements<T, Dimensions, IsAtomic>::operator=;

  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<T, access::address_space::local_space, IsDecorated>;

  LocalAccess() = default;

  LocalAccess(range<D> size, handler& group, const property_list& = {}) {
    this->view_ = {commands_of(group).local_array<std::remove_const_t<T>>(size.size()), size};
  }

  template <int Count = Dimensions, std::enable_if_t<Count == 0, int> = 0>
  LocalAccess(handler& group, const property_list& = {}) : LocalAccess(range<1>(1), group) {}

  template <class Other, std::enable_if_t<std::is_same_v<const Other, T>, int> = 0>
  LocalAccess(const LocalAccess<Other, Dimensions, IsAtomic>& other) {
    this->view_ = other.view();
  }

  auto get_pointer() const noexcept { return get_multi_ptr<access::decorated::legacy>(); }

  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->view_.start());
  }

  template <class>
  bool has_property() const noexcept {
    return false;
  }

  void swap(LocalAccess& other) { std::swap(*this, other); }
};

}  // namespace detail

template <class T, int Dimensions>
class local_accessor : public detail::LocalAccess<T, Dimensions, false> {
 public:
  using detail::LocalAccess<T, Dimensions, false>::LocalAccess;
  using detail::LocalAccess<T, Dimensions, false>::operator=;
};

template <class T, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<T, Dimensions, Mode, target::local, IsPlaceholder>
    : public detail::LocalAccess<T, Dimensions, Mode == access_mode::atomic> {
 public:
  using detail::LocalAccess<T, Dimensions, Mode == access_mode::atomic>::LocalAccess;
  using detail::LocalAccess<T, Dimensions, Mode == access_mode::atomic>::operator=;
};

}  // namespace sycl

template <class T, int D>
struct std::hash<sycl::local_accessor<T, D>> : sycl::detail::HashOfIdentity {};
