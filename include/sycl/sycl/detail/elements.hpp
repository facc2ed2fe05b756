// What all accessors share: subscripts, sizes and iterators over an array of up to three dimensions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

#include "../host/access.hpp"
#include "../kernel/atomic.hpp"
#include "../kernel/item.hpp"
#include "../kernel/multi_ptr.hpp"
#include "../kernel/range.hpp"
#include "commands.hpp"
#include "device.hpp"
#include "storage.hpp"

extern "C" void* __gridsan_element(const void* element, int dimensions, std::size_t, std::size_t, std::size_t,
                                   std::size_t, std::size_t, std::size_t) noexcept;

namespace sycl::detail {

constexpr int at_least_one(int dimensions) { return dimensions > 0 ? dimensions : 1; }

// A kernel's code is not unrolled before it is checked, so nothing here loops over dimensions.

template <int Dimension, int D, class Numbers>
std::size_t number_or(const Numbers& numbers, std::size_t beyond) {
  if constexpr (Dimension < D)
    return numbers[Dimension];
  else
    return beyond;
}

// The front end knows the members of these two by name.

/// A box inside a buffer.
template <class T, int D>
struct BufferView {
  static constexpr int dimensions = D;

  GlobalPointer<T> data;
  std::uintptr_t host = 0;
  sycl::range<D> range;
  sycl::range<D> extent;  ///< Of the whole buffer.
  id<D> offset;

  T* start() const {
    if (__gridsan_on_device()) return data.address;
    return reinterpret_cast<T*>(host);
  }

  T* address_of(const id<D>& index) const {
    return start() + (linear_index(offset, extent) + linear_index(index, extent));
  }

  Box box() const {
    Box box{data.address + linear_index(offset, extent), range[D - 1] * sizeof(T)};
    box.row_pitch = extent[D - 1] * sizeof(T);
    if constexpr (D > 1) box.rows = range[D - 2];
    if constexpr (D > 2) box.slices = range[0], box.slice_pitch = extent[1] * box.row_pitch;
    return box;
  }

  bool operator==(const BufferView& other) const {
    return data.address == other.data.address && range == other.range && offset == other.offset;
  }
};

template <class T, int D>
struct LocalView {
  static constexpr int dimensions = D;

  LocalPointer<T> data;
  sycl::range<D> range;

  T* start() const { return data.address; }
  T* address_of(const id<D>& index) const { return data.address + linear_index(index, range); }
  bool operator==(const LocalView& other) const { return data.address == other.data.address; }
};

template <class T, int D>
T* checked_on_host(T* element, const id<D>& at, const range<D>& size) noexcept {
  bool is_inside = true;
  std::size_t index[D], range[D];
  for (int each = 0; each < D; ++each) is_inside &= (index[each] = at[each]) < (range[each] = size[each]);
  return is_inside ? element : static_cast<T*>(stray_element(element, sizeof(T), D, index, range));
}

template <class View, int D>
auto* checked_address(const View& view, const id<D>& at) noexcept {
  if (__gridsan_on_device()) {
    return static_cast<decltype(view.start())>(
        __gridsan_element(view.address_of(at), D, at[0], number_or<1, D>(at, 0), number_or<2, D>(at, 0),
                          view.range[0], number_or<1, D>(view.range, 1), number_or<2, D>(view.range, 1)));
  }
  return checked_on_host(view.address_of(at), at, view.range);
}

/// Runs over a view of several dimensions, whose rows need not be adjacent.
template <class View, class T>
class BoxIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  BoxIterator() = default;
  BoxIterator(const View& view, difference_type place) : view_(view), place_(place) {}
  operator BoxIterator<View, const T>() const { return {view_, place_}; }

  T& operator[](difference_type step) const {
    const std::size_t place = place_ + step;
    const auto& range = view_.range;
    if constexpr (View::dimensions == 2)
      return *checked_address(view_, id<2>(place / range[1], place % range[1]));
    else
      return *checked_address(
          view_, id<3>(place / range[2] / range[1], place / range[2] % range[1], place % range[2]));
  }
  T& operator*() const { return (*this)[0]; }
  T* operator->() const { return &**this; }

  BoxIterator& operator+=(difference_type step) { return place_ += step, *this; }
  BoxIterator& operator-=(difference_type step) { return *this += -step; }
  BoxIterator& operator++() { return *this += 1; }
  BoxIterator& operator--() { return *this -= 1; }
  BoxIterator operator++(int) { return {view_, place_++}; }
  BoxIterator operator--(int) { return {view_, place_--}; }
  BoxIterator operator+(difference_type step) const { return {view_, place_ + step}; }
  BoxIterator operator-(difference_type step) const { return {view_, place_ - step}; }
  friend BoxIterator operator+(difference_type step, const BoxIterator& from) { return from + step; }

  difference_type operator-(const BoxIterator& other) const { return place_ - other.place_; }
  bool operator==(const BoxIterator& other) const { return place_ == other.place_; }
  bool operator!=(const BoxIterator& other) const { return place_ != other.place_; }
  bool operator<(const BoxIterator& other) const { return place_ < other.place_; }
  bool operator>(const BoxIterator& other) const { return place_ > other.place_; }
  bool operator<=(const BoxIterator& other) const { return place_ <= other.place_; }
  bool operator>=(const BoxIterator& other) const { return place_ >= other.place_; }

 private:
  View view_;
  difference_type place_ = 0;
};

/// Lets the front end tell where the host only takes an element's address.
#define __GRIDSAN_SUBSCRIPT __attribute__((annotate("gridsan.subscript")))

/// `T` is const for a read-only accessor.
template <class View, class T, bool IsAtomic, access::address_space Space>
class Elements {
  static constexpr int D = View::dimensions;

 public:
  using value_type = T;
  using reference = std::conditional_t<IsAtomic, atomic<T, Space>, T&>;
  using const_reference = const T&;
  using iterator = std::conditional_t<D == 1, T*, BoxIterator<View, T>>;
  using const_iterator = std::conditional_t<D == 1, const T*, BoxIterator<View, const T>>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

  /// The first `Given` indices of an element.
  template <int Given>
  struct Subscript {
    const View* view;
    id<D> index;

    __GRIDSAN_SUBSCRIPT decltype(auto) operator[](std::size_t next) const noexcept {
      id<D> longer = index;
      longer[Given] = next;
      if constexpr (Given + 1 == D)
        return element(*view, longer);
      else
        return Subscript<Given + 1>{view, longer};
    }
  };

  __GRIDSAN_SUBSCRIPT reference operator[](const id<D>& index) const noexcept {
    return element(view_, index);
  }

  template <bool WithOffset>
  __GRIDSAN_SUBSCRIPT reference operator[](const item<D, WithOffset>& index) const noexcept {
    return element(view_, index.get_id());
  }

  __GRIDSAN_SUBSCRIPT std::conditional_t<D == 1, reference, Subscript<1>> operator[](
      std::size_t index) const noexcept {
    id<D> first;
    first[0] = index;
    if constexpr (D == 1)
      return element(view_, first);
    else
      return {&view_, first};
  }

  size_type size() const noexcept { return view_.range.size(); }
  size_type byte_size() const noexcept { return size() * sizeof(T); }
  size_type max_size() const noexcept { return PTRDIFF_MAX; }
  bool empty() const noexcept { return size() == 0; }
  size_type get_count() const { return size(); }
  size_type get_size() const { return byte_size(); }
  range<D> get_range() const { return view_.range; }

  iterator begin() const noexcept {
    if constexpr (D == 1)
      return view_.address_of(id<1>());
    else
      return {view_, 0};
  }
  iterator end() const noexcept { return begin() + size(); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }

  friend bool operator==(const Elements& one, const Elements& other) { return one.view_ == other.view_; }
  friend bool operator!=(const Elements& one, const Elements& other) { return !(one == other); }

  const View& view() const { return view_; }
  const void* identity() const { return view_.data.address; }

 protected:
  static reference element(const View& view, const id<D>& index) noexcept {
    if constexpr (IsAtomic)
      return reference(multi_ptr<T, Space, access::decorated::legacy>(checked_address(view, index)));
    else
      return *checked_address(view, index);
  }

  View view_;
};

#undef __GRIDSAN_SUBSCRIPT

/// With no dimensions, an accessor has a view of one element, and stands for that.
template <class Base>
class OneElement : public Base {
 public:
  operator typename Base::reference() const { return (*this)[0]; }

  const OneElement& operator=(const typename Base::value_type& value) const {
    (*this)[0] = value;
    return *this;
  }
};

template <int Dimensions, class Base>
using WithDimensions = std::conditional_t<Dimensions == 0, OneElement<Base>, Base>;

}  // namespace sycl::detail
