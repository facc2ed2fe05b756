#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <type_traits>
#include <vector>

#include "accessor.hpp"

namespace sycl {
namespace detail {

template <class Container>
using ElementIn = std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>;

template <class Container, class T>
using IfHolds = std::enable_if_t<std::is_same_v<const ElementIn<Container>, const T>,
                                 decltype(std::size(std::declval<Container&>()), 0)>;

template <class Iterator>
using IfIterator = decltype(typename std::iterator_traits<Iterator>::iterator_category(), 0);

}  // namespace detail

template <class T, int Dimensions, class Allocator>
class buffer : public detail::WithProperties, public detail::Comparable<buffer<T, Dimensions, Allocator>> {
  using Range = range<Dimensions>;
  using Properties = const property_list&;
  using Plain = std::remove_const_t<T>;

 public:
  using value_type = T;
  using reference = T&;
  using const_reference = const T&;
  using allocator_type = Allocator;

  buffer(const Range& size, Properties properties = {}) : buffer(size, Allocator(), properties) {}
  buffer(const Range& size, Allocator allocator, Properties properties = {})
      : buffer(detail::Storage(bytes_in(size), nullptr), size, allocator, properties) {}

  buffer(std::nullptr_t, const Range& size, Properties properties = {}) : buffer(size, properties) {}
  buffer(Plain* host, const Range& size, Properties properties = {})
      : buffer(host, size, Allocator(), properties) {}
  buffer(Plain* host, const Range& size, Allocator allocator, Properties properties = {})
      : buffer(detail::Storage(bytes_in(size), host, nullptr, nullptr, stays_in_place(properties)), size,
               allocator, properties) {
    if constexpr (!std::is_const_v<T>) storage_.set_final_address(host);
  }

  buffer(const T* host, const Range& size, Properties properties = {})
      : buffer(host, size, Allocator(), properties) {}
  buffer(const T* host, const Range& size, Allocator allocator, Properties properties = {})
      : buffer(detail::Storage(bytes_in(size), host), size, allocator, properties) {}

  template <class Container, detail::IfHolds<Container, T> = 0>
  buffer(Container& host, Properties properties = {}) : buffer(host, Allocator(), properties) {}
  template <class Container, detail::IfHolds<Container, T> = 0>
  buffer(Container& host, Allocator allocator, Properties properties = {})
      : buffer(std::data(host), Range(std::size(host)), allocator, properties) {}

  template <class Pointee>
  buffer(const std::shared_ptr<Pointee>& host, const Range& size, Properties properties = {})
      : buffer(host, size, Allocator(), properties) {}
  template <class Pointee>
  buffer(const std::shared_ptr<Pointee>& host, const Range& size, Allocator allocator,
         Properties properties = {})
      : buffer(detail::Storage(bytes_in(size), static_cast<const T*>(host.get()), host), size, allocator,
               properties) {
    if constexpr (!std::is_const_v<std::remove_extent_t<Pointee>>) storage_.set_final_address(host.get());
  }

  template <class Iterator, detail::IfIterator<Iterator> = 0>
  buffer(Iterator first, Iterator last, Properties properties = {})
      : buffer(first, last, Allocator(), properties) {}
  template <class Iterator, detail::IfIterator<Iterator> = 0>
  buffer(Iterator first, Iterator last, Allocator allocator, Properties properties = {})
      : buffer(std::vector<Cell>(first, last), allocator, properties) {}

  buffer(buffer& whole, const id<Dimensions>& offset, const Range& size)
      : buffer(whole.part(offset, size), size, whole.allocator_, whole.properties()) {}

  Range get_range() const { return range_; }
  std::size_t size() const noexcept { return range_.size(); }
  std::size_t byte_size() const noexcept { return size() * sizeof(T); }
  std::size_t get_count() const { return size(); }
  std::size_t get_size() const { return byte_size(); }
  Allocator get_allocator() const { return allocator_; }
  bool is_sub_buffer() const { return storage_.is_part(); }

  template <access_mode Mode = access_mode::read_write, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler& group) {
    return {*this, group};
  }

  template <access_mode Mode = access_mode::read_write, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler& group, Range size, id<Dimensions> offset = {}) {
    return {*this, group, size, offset};
  }

  template <access_mode Mode, target Target = target::host_buffer>
  accessor<T, Dimensions, Mode, Target> get_access() {
    return {*this};
  }

  template <access_mode Mode, target Target = target::host_buffer>
  accessor<T, Dimensions, Mode, Target> get_access(Range size, id<Dimensions> offset = {}) {
    return {*this, size, offset};
  }

  template <class... Arguments>
  auto get_access(Arguments&&... arguments) {
    return accessor(*this, std::forward<Arguments>(arguments)...);
  }

  template <class... Arguments>
  auto get_host_access(Arguments&&... arguments) {
    return host_accessor(*this, std::forward<Arguments>(arguments)...);
  }

  void set_final_data(std::nullptr_t = nullptr) { storage_.set_final_address(nullptr); }
  void set_final_data(Plain* host) { storage_.set_final_address(host); }

  template <class Pointee>
  void set_final_data(const std::shared_ptr<Pointee>& host) {
    set_final_data(std::weak_ptr<Pointee>(host));
  }

  template <class Pointee>
  void set_final_data(std::weak_ptr<Pointee> host) {
    storage_.set_final_action([host, bytes = byte_size()](const void* contents) {
      if (const auto held = host.lock()) __builtin_memcpy(held.get(), contents, bytes);
    });
  }

  template <class Iterator>
  void set_final_data(Iterator output) {
    storage_.set_final_action([output, count = size()](const void* contents) {
      std::copy_n(static_cast<const T*>(contents), count, output);
    });
  }

  void set_write_back(bool is_on = true) { storage_.set_write_back(is_on); }

  template <class Other, int OtherDimensions>
  auto reinterpret(range<OtherDimensions> size) const {
    if (size.size() * sizeof(Other) != byte_size())
      detail::refuse("reinterpret", errc::invalid, "the new type and range do not have the buffer's size");
    using Rebound =
        typename std::allocator_traits<Allocator>::template rebind_alloc<std::remove_const_t<Other>>;
    return buffer<Other, OtherDimensions, Rebound>(storage_, size, Rebound(allocator_), properties());
  }

  template <class Other, int OtherDimensions = Dimensions>
  auto reinterpret() const {
    if constexpr (OtherDimensions == 1)
      return reinterpret<Other, 1>(range<1>(byte_size() / sizeof(Other)));
    else
      return reinterpret<Other, OtherDimensions>(range_);
  }

  const detail::Storage& storage() const { return storage_; }
  const void* identity() const { return storage_.identity(); }

 private:
  template <class, int, class>
  friend class buffer;

  /// A vector of bool would pack its elements.
  using Cell = std::conditional_t<std::is_same_v<Plain, bool>, unsigned char, Plain>;

  buffer(detail::Storage storage, const Range& size, Allocator allocator, Properties properties)
      : WithProperties(properties), storage_(std::move(storage)), range_(size), allocator_(allocator) {}

  buffer(std::vector<Cell>&& elements, Allocator allocator, Properties properties)
      : buffer(detail::Storage(elements.size() * sizeof(T), nullptr), Range(elements.size()), allocator,
               properties) {
    storage_.assign(elements.data());
  }

  static bool stays_in_place(Properties properties) {
    return properties.has_property<property::buffer::use_host_ptr>() ||
           properties.has_property<property::buffer::use_mutex>();
  }

  static std::size_t bytes_in(const Range& size) {
    return detail::bytes_in(sizeof(T), size[0], detail::number_or<1, Dimensions>(size, 1),
                            detail::number_or<2, Dimensions>(size, 1));
  }

  detail::Storage part(const id<Dimensions>& offset, const Range& size) const {
    std::size_t numbers[3][Dimensions];
    for (int each = 0; each < Dimensions; ++each)
      numbers[0][each] = offset[each], numbers[1][each] = size[each], numbers[2][each] = range_[each];
    detail::check_sub_buffer(Dimensions, numbers[0], numbers[1], numbers[2]);
    return storage_.part(detail::linear_index(offset, range_) * sizeof(T), bytes_in(size));
  }

  detail::Storage storage_;
  Range range_;
  Allocator allocator_;
};

template <class T, int D>
buffer(const T*, const range<D>&, const property_list& = {}) -> buffer<T, D>;
template <class T, int D, class Allocator, class = typename Allocator::value_type>
buffer(const T*, const range<D>&, Allocator, const property_list& = {}) -> buffer<T, D, Allocator>;
template <class T, int D>
buffer(const std::shared_ptr<T>&, const range<D>&, const property_list& = {})
    -> buffer<std::remove_extent_t<T>, D>;
template <class Iterator, detail::IfIterator<Iterator> = 0>
buffer(Iterator, Iterator, const property_list& = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1>;
template <class Iterator, class Allocator, detail::IfIterator<Iterator> = 0,
          class = typename Allocator::value_type>
buffer(Iterator, Iterator, Allocator, const property_list& = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1, Allocator>;
template <class Container>
buffer(Container&, const property_list& = {}) -> buffer<std::remove_const_t<detail::ElementIn<Container>>, 1>;
template <class Container, class Allocator, class = typename Allocator::value_type>
buffer(Container&, Allocator, const property_list& = {})
    -> buffer<std::remove_const_t<detail::ElementIn<Container>>, 1, Allocator>;

}  // namespace sycl

template <class T, int D, class Allocator>
struct std::hash<sycl::buffer<T, D, Allocator>> : sycl::detail::HashOfIdentity {};
