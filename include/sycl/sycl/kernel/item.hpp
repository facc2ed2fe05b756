#pragma once

#include "range.hpp"

namespace sycl {

template <int Dimensions, bool WithOffset>
class item {
 public:
  static constexpr int dimensions = Dimensions;

  /// For the library: a program is given its items.
  constexpr item(const id<Dimensions>& index, const range<Dimensions>& sizes, const id<Dimensions>& offset)
      : index_(index), sizes_(sizes), offset_(offset) {}

  /// Also the other way round, as a kernel may take either whether or not its launch has an offset.
  constexpr item(const item<Dimensions, !WithOffset>& other)
      : item(other.get_id(), other.get_range(), other.get_offset()) {}

  constexpr id<Dimensions> get_id() const { return index_; }
  constexpr std::size_t get_id(int dimension) const { return index_[dimension]; }
  constexpr std::size_t operator[](int dimension) const { return index_[dimension]; }
  constexpr range<Dimensions> get_range() const { return sizes_; }
  constexpr std::size_t get_range(int dimension) const { return sizes_[dimension]; }
  constexpr id<Dimensions> get_offset() const { return offset_; }
  constexpr std::size_t get_offset(int dimension) const { return offset_[dimension]; }
  constexpr std::size_t get_linear_id() const { return detail::linear_index(index_ - offset_, sizes_); }
  constexpr operator detail::ScalarOf<Dimensions>() const { return index_[0]; }

  friend constexpr bool operator==(const item& left, const item& right) {
    return left.index_ == right.index_ && left.sizes_ == right.sizes_ && left.offset_ == right.offset_;
  }
  friend constexpr bool operator!=(const item& left, const item& right) { return !(left == right); }

 private:
  id<Dimensions> index_;
  range<Dimensions> sizes_;
  id<Dimensions> offset_;
};

}  // namespace sycl
