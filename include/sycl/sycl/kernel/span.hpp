// What SYCL takes from C++20: span and bit_cast.
#pragma once

#include <array>
#include <cstddef>
#include <iterator>

#include "../detail/elements.hpp"

namespace sycl {

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

inline constexpr std::size_t dynamic_extent = static_cast<std::size_t>(-1);

namespace detail {

/// In a kernel, an access to an element past `count` is out of bounds wherever it lands.
template <class T>
T& element_at(T* first, std::size_t index, std::size_t count) {
  if (__gridsan_on_device())
    return *static_cast<T*>(__gridsan_element(first + index, 1, index, 0, 0, count, 1, 1));
  return first[index];
}

template <class Range>
using DataOf = std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>;

}  // namespace detail

template <class T, std::size_t Extent = dynamic_extent>
class span {
 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using reverse_iterator = std::reverse_iterator<T*>;
  static constexpr std::size_t extent = Extent;

  constexpr span() = default;
  constexpr span(T* first, std::size_t count) : elements_(first), size_(count) {}
  template <class End, std::enable_if_t<std::is_pointer_v<End>, int> = 0>
  constexpr span(T* first, End last) : span(first, last - first) {}
  /// Of an array, a container or another span.
  template <class Range,
            std::enable_if_t<std::is_convertible_v<detail::DataOf<Range> (*)[], T (*)[]>, int> = 0>
  constexpr span(Range&& elements) : span(std::data(elements), std::size(elements)) {}

  constexpr T* data() const { return elements_; }
  constexpr std::size_t size() const { return size_; }
  constexpr std::size_t size_bytes() const { return size_ * sizeof(T); }
  constexpr bool empty() const { return size_ == 0; }

  constexpr T& operator[](std::size_t index) const {
    return __builtin_is_constant_evaluated() ? elements_[index] : detail::element_at(elements_, index, size_);
  }
  constexpr T& front() const { return (*this)[0]; }
  constexpr T& back() const { return (*this)[size_ - 1]; }

  constexpr iterator begin() const { return elements_; }
  constexpr iterator end() const { return elements_ + size_; }
  constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }

  constexpr span<T> subspan(std::size_t offset, std::size_t count = dynamic_extent) const {
    return {elements_ + offset, count == dynamic_extent ? size_ - offset : count};
  }
  constexpr span<T> first(std::size_t count) const { return subspan(0, count); }
  constexpr span<T> last(std::size_t count) const { return subspan(size_ - count); }

  template <std::size_t Offset, std::size_t Count = dynamic_extent>
  constexpr span<T, Count != dynamic_extent || Extent == dynamic_extent ? Count : Extent - Offset> subspan()
      const {
    return subspan(Offset, Count);
  }
  template <std::size_t Count>
  constexpr span<T, Count> first() const {
    return first(Count);
  }
  template <std::size_t Count>
  constexpr span<T, Count> last() const {
    return last(Count);
  }

 private:
  T* elements_ = nullptr;
  std::size_t size_ = 0;
};

template <class T, class EndOrCount>
span(T*, EndOrCount) -> span<T>;
template <class T, std::size_t N>
span(T (&)[N]) -> span<T, N>;
template <class T, std::size_t N>
span(std::array<T, N>&) -> span<T, N>;
template <class T, std::size_t N>
span(const std::array<T, N>&) -> span<const T, N>;
template <class Range>
span(Range&) -> span<detail::DataOf<Range>>;

template <class T, std::size_t Extent>
span<const std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)> as_bytes(
    span<T, Extent> elements) {
  return {reinterpret_cast<const std::byte*>(elements.data()), elements.size_bytes()};
}

template <class T, std::size_t Extent>
span<std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)> as_writable_bytes(
    span<T, Extent> elements) {
  return {reinterpret_cast<std::byte*>(elements.data()), elements.size_bytes()};
}

}  // namespace sycl
