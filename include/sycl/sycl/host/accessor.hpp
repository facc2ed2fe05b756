// Accessors of buffers. One for a kernel is trivially copyable: it names its buffer by the address.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "../detail/elements.hpp"
#include "../detail/handle.hpp"
#include "../detail/storage.hpp"
#include "property.hpp"

namespace sycl {
namespace detail {

constexpr bool discards(access_mode mode) {
  return mode == access_mode::discard_write || mode == access_mode::discard_read_write;
}

/// Any buffer that an accessor of `T` can be made from.
template <class T, int D>
struct BufferReference {
  template <class Element, class Allocator,
            std::enable_if_t<std::is_same_v<const Element, const T> &&
                                 (std::is_const_v<T> || !std::is_const_v<Element>),
                             int> = 0>
  BufferReference(const buffer<Element, D, Allocator>& source)
      : storage(source.storage()), extent(source.get_range()) {}

  const Storage& storage;
  range<D> extent;
};

template <class T, access_mode Mode>
using ValueOf = std::conditional_t<Mode == access_mode::read, const T, T>;

/// What a host accessor holds to keep commands off its buffer.
struct HostLock {
  std::shared_ptr<void> lock;
};
struct NoLock {};

template <class T, int Dimensions, access_mode Mode>
using BufferElements =
    WithDimensions<Dimensions,
                   Elements<BufferView<std::remove_const_t<T>, at_least_one(Dimensions)>, ValueOf<T, Mode>,
                            Mode == access_mode::atomic, access::address_space::global_space>>;

template <class T, int Dimensions, access_mode Mode, target Target>
class BufferAccess : public BufferElements<T, Dimensions, Mode>,
                     private std::conditional_t<Target == target::host_buffer, HostLock, NoLock> {
  static_assert(!std::is_const_v<T> || Mode == access_mode::read,
                "an accessor of a const type can only read");

  static constexpr int D = at_least_one(Dimensions);
  static constexpr bool writes = Mode != access_mode::read;
  using Source = BufferReference<ValueOf<T, Mode>, D>;
  using Tag = const AccessTag<Mode, Target == target::host_buffer ? target::device : Target>&;
  using Properties = const property_list&;

 public:
  using BufferElements<T, Dimensions, Mode>::operator=;

  BufferAccess() = default;

  BufferAccess(Source from, Properties properties = {}) : BufferAccess(from, whole(from), properties) {}
  BufferAccess(Source from, Tag, Properties properties = {}) : BufferAccess(from, properties) {}
  BufferAccess(Source from, range<D> size, Properties properties = {})
      : BufferAccess(from, size, id<D>(), properties) {}
  BufferAccess(Source from, range<D> size, Tag, Properties properties = {})
      : BufferAccess(from, size, properties) {}
  BufferAccess(Source from, range<D> size, id<D> offset, Tag, Properties properties = {})
      : BufferAccess(from, size, offset, properties) {}
  BufferAccess(Source from, range<D> size, id<D> offset, Properties properties = {}) {
    open(from, size, offset, properties);
    if constexpr (Target == target::host_buffer) this->lock = from.storage.lock(writes);
  }

  BufferAccess(Source from, handler& group, Properties properties = {})
      : BufferAccess(from, group, whole(from), properties) {}
  BufferAccess(Source from, handler& group, Tag, Properties properties = {})
      : BufferAccess(from, group, properties) {}
  BufferAccess(Source from, handler& group, range<D> size, Properties properties = {})
      : BufferAccess(from, group, size, id<D>(), properties) {}
  BufferAccess(Source from, handler& group, range<D> size, Tag, Properties properties = {})
      : BufferAccess(from, group, size, properties) {}
  BufferAccess(Source from, handler& group, range<D> size, id<D> offset, Tag, Properties properties = {})
      : BufferAccess(from, group, size, offset, properties) {}
  BufferAccess(Source from, handler& group, range<D> size, id<D> offset, Properties properties = {}) {
    open(from, size, offset, properties);
    flags_ &= ~is_placeholder_flag;
    bind(commands_of(group));
  }

  /// To a read-only accessor.
  template <class Other, access_mode OtherMode,
            std::enable_if_t<!writes && std::is_same_v<const Other, const T>, int> = 0>
  BufferAccess(const BufferAccess<Other, Dimensions, OtherMode, Target>& other)
      : flags_(other.flags_ & is_placeholder_flag) {
    this->view_ = other.view_;
    if constexpr (Target == target::host_buffer) this->lock = other.lock;
  }

  id<D> get_offset() const { return this->view_.offset; }
  bool is_placeholder() const { return (flags_ & is_placeholder_flag) != 0; }

  template <class Wanted>
  bool has_property() const noexcept {
    return std::is_same_v<Wanted, property::no_init> && (flags_ & no_init_flag) != 0;
  }

  template <class Wanted>
  Wanted get_property() const {
    return (has_property<Wanted>() ? property_list(no_init) : property_list())
        .template get_property<Wanted>();
  }

  void bind(Commands commands) const {
    commands.require(this->identity(), writes);
    if (discards(Mode) || (flags_ & no_init_flag) != 0) commands.discard(this->view_.box());
  }

 private:
  template <class, int, access_mode, target>
  friend class BufferAccess;

  static constexpr std::size_t is_placeholder_flag = 1;
  static constexpr std::size_t no_init_flag = 2;

  static range<D> whole(const Source& from) { return Dimensions == 0 ? range<D>() + 1 : from.extent; }

  void open(const Source& from, const range<D>& size, const id<D>& offset, Properties properties) {
    for (int each = 0; each < D; ++each)
      check_access_range(each, offset[each], size[each], from.extent[each]);
    flags_ = is_placeholder_flag | (properties.has_property<property::no_init>() ? no_init_flag : 0);
    if (!writes && (flags_ & no_init_flag) != 0)
      refuse("accessor", errc::invalid, "a read-only accessor cannot have the property no_init");
    if (Target == target::device || Target == target::constant_buffer) from.storage.check_alignment();
    this->view_ = {{static_cast<std::remove_const_t<T>*>(from.storage.device_address())},
                   reinterpret_cast<std::uintptr_t>(from.storage.host_address()),
                   size,
                   from.extent,
                   offset};
  }

  std::size_t flags_ = 0;  ///< A whole word, so that the class has no padding.
};

}  // namespace detail

template <class T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
class accessor : public detail::BufferAccess<T, Dimensions, Mode, Target> {
  using Base = detail::BufferAccess<T, Dimensions, Mode, Target>;
  static constexpr auto space = Target == target::constant_buffer ? access::address_space::constant_space
                                                                  : access::address_space::global_space;

 public:
  using Base::Base;
  using Base::operator=;
  using typename Base::value_type;

  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<value_type, space, IsDecorated>;

  accessor() = default;

  template <access::placeholder Other>
  accessor(const accessor<T, Dimensions, Mode, Target, Other>& other) : Base(other) {}

  /// The start of the buffer, whatever the accessor's offset.
  auto get_pointer() const noexcept {
    if constexpr (Target == target::device || Target == target::constant_buffer)
      return multi_ptr<T, space, access::decorated::legacy>(this->view_.start());
    else
      return static_cast<value_type*>(this->view_.start());
  }

  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->view_.start());
  }

  void swap(accessor& other) { std::swap(*this, other); }
};

template <class T, int Dimensions, access_mode Mode>
class host_accessor : public detail::BufferAccess<T, Dimensions, Mode, target::host_buffer> {
  using Base = detail::BufferAccess<T, Dimensions, Mode, target::host_buffer>;

 public:
  using Base::Base;
  using Base::operator=;

  host_accessor() = default;

  typename Base::value_type* get_pointer() const noexcept { return this->view_.start(); }
  void swap(host_accessor& other) { std::swap(*this, other); }
};

// The arguments are those between the buffer and the tag.
#define __GRIDSAN_GUIDES(...)                                                                            \
  template <class T, int D, class A>                                                                     \
  accessor(buffer<T, D, A> __VA_OPT__(, ) __VA_ARGS__, const property_list& = {}) -> accessor<T, D>;     \
  template <class T, int D, class A>                                                                     \
  host_accessor(buffer<T, D, A> __VA_OPT__(, ) __VA_ARGS__, const property_list& = {})                   \
      -> host_accessor<T, D>;                                                                            \
  template <class T, int D, class A, access_mode Mode, target Target>                                    \
  accessor(buffer<T, D, A> __VA_OPT__(, ) __VA_ARGS__, detail::AccessTag<Mode, Target>,                  \
           const property_list& = {}) -> accessor<T, D, Mode, Target>;                                   \
  template <class T, int D, class A, access_mode Mode>                                                   \
  host_accessor(buffer<T, D, A> __VA_OPT__(, ) __VA_ARGS__, mode_tag_t<Mode>, const property_list& = {}) \
      -> host_accessor<T, D, Mode>;
#define __GRIDSAN_RANGE range<detail::at_least_one(D)>
#define __GRIDSAN_ID id<detail::at_least_one(D)>
__GRIDSAN_GUIDES()
__GRIDSAN_GUIDES(__GRIDSAN_RANGE)
__GRIDSAN_GUIDES(__GRIDSAN_RANGE, __GRIDSAN_ID)
__GRIDSAN_GUIDES(handler&)
__GRIDSAN_GUIDES(handler&, __GRIDSAN_RANGE)
__GRIDSAN_GUIDES(handler&, __GRIDSAN_RANGE, __GRIDSAN_ID)
#undef __GRIDSAN_ID
#undef __GRIDSAN_RANGE
#undef __GRIDSAN_GUIDES

}  // namespace sycl

template <class T, int D, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder IsPlaceholder>
struct std::hash<sycl::accessor<T, D, Mode, Target, IsPlaceholder>> : sycl::detail::HashOfIdentity {};
template <class T, int D, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<T, D, Mode>> : sycl::detail::HashOfIdentity {};
