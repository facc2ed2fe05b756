// range and id: one number for each dimension.
#pragma once

#include <cstddef>
#include <type_traits>

namespace sycl {

template <int Dimensions = 1, bool WithOffset = true>
class item;

namespace detail {

/// What a point converts to where it has no conversion. A template would not convert on to `int`.
struct NoScalar {};

template <int Dimensions>
using ScalarOf = std::conditional_t<Dimensions == 1, std::size_t, NoScalar>;

template <class T>
using IfInteger = std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, int>;

/// What `range` and `id` have in common. Nothing here loops over the dimensions, which would keep a kernel's
/// ids out of registers, as would the loop that Clang makes of `values_{}`.
template <class Self, int Dimensions>
class Point {
  static_assert(Dimensions >= 1 && Dimensions <= 3, "SYCL has 1, 2 or 3 dimensions");

 public:
  static constexpr int dimensions = Dimensions;

  constexpr Point() : values_() {}
  template <int D = Dimensions, std::enable_if_t<D == 1, int> = 0>
  constexpr Point(std::size_t first) : values_{first} {}
  template <int D = Dimensions, std::enable_if_t<D == 2, int> = 0>
  constexpr Point(std::size_t first, std::size_t second) : values_{first, second} {}
  template <int D = Dimensions, std::enable_if_t<D == 3, int> = 0>
  constexpr Point(std::size_t first, std::size_t second, std::size_t third) : values_{first, second, third} {}

  /// The point whose number in each dimension `d` is `value(d)`.
  template <class Value>
  static constexpr Self generate(const Value& value) {
    if constexpr (Dimensions == 1) return Self(value(0));
    if constexpr (Dimensions == 2) return Self(value(0), value(1));
    if constexpr (Dimensions == 3) return Self(value(0), value(1), value(2));
  }

  constexpr std::size_t get(int dimension) const { return values_[dimension]; }
  constexpr std::size_t& operator[](int dimension) { return values_[dimension]; }
  constexpr std::size_t operator[](int dimension) const { return values_[dimension]; }

  friend constexpr bool operator==(const Self& left, const Self& right) {
    constexpr int last = Dimensions - 1;
    return left[0] == right[0] && left[last / 2] == right[last / 2] && left[last] == right[last];
  }
  friend constexpr bool operator!=(const Self& left, const Self& right) { return !(left == right); }

// A point of one dimension acts as its number, when it is compared for equality or meets a floating value.
#define __GRIDSAN_AS_NUMBER(op, Kind, Result)                                                      \
  template <class T, int D = Dimensions, std::enable_if_t<D == 1 && std::Kind<T>::value, int> = 0> \
  friend constexpr Result operator op(const Self& left, const T& right) {                          \
    return left[0] op right;                                                                       \
  }                                                                                                \
  template <class T, int D = Dimensions, std::enable_if_t<D == 1 && std::Kind<T>::value, int> = 0> \
  friend constexpr Result operator op(const T& left, const Self& right) {                          \
    return left op right[0];                                                                       \
  }
#define __GRIDSAN_BINARY(op)                                                              \
  __GRIDSAN_AS_NUMBER(op, is_floating_point, auto)                                        \
  friend constexpr Self operator op(const Self& left, const Self& right) {                \
    return generate([&](int d) -> std::size_t { return left[d] op right[d]; });           \
  }                                                                                       \
  template <class T, IfInteger<T> = 0>                                                    \
  friend constexpr Self operator op(const Self& left, const T& right) {                   \
    return generate([&](int d) -> std::size_t { return left[d] op std::size_t(right); }); \
  }                                                                                       \
  template <class T, IfInteger<T> = 0>                                                    \
  friend constexpr Self operator op(const T& left, const Self& right) {                   \
    return generate([&](int d) -> std::size_t { return std::size_t(left) op right[d]; }); \
  }
#define __GRIDSAN_ARITHMETIC(op)                                                                           \
  __GRIDSAN_BINARY(op)                                                                                     \
  friend constexpr Self& operator op## = (Self & left, const Self& right) { return left = left op right; } \
  template <class T, IfInteger<T> = 0>                                                                     \
  friend constexpr Self& operator op## = (Self & left, const T& right) {                                   \
    return left = left op right;                                                                           \
  }

  // clang-format off
  __GRIDSAN_AS_NUMBER(==, is_scalar, bool) __GRIDSAN_AS_NUMBER(!=, is_scalar, bool)
  __GRIDSAN_BINARY(&&) __GRIDSAN_BINARY(||) __GRIDSAN_BINARY(<) __GRIDSAN_BINARY(>)
  __GRIDSAN_BINARY(<=) __GRIDSAN_BINARY(>=)
  __GRIDSAN_ARITHMETIC(+) __GRIDSAN_ARITHMETIC(-) __GRIDSAN_ARITHMETIC(*) __GRIDSAN_ARITHMETIC(/)
  __GRIDSAN_ARITHMETIC(%) __GRIDSAN_ARITHMETIC(<<) __GRIDSAN_ARITHMETIC(>>)
  __GRIDSAN_ARITHMETIC(&) __GRIDSAN_ARITHMETIC(|) __GRIDSAN_ARITHMETIC(^)
#undef __GRIDSAN_AS_NUMBER
#undef __GRIDSAN_BINARY
#undef __GRIDSAN_ARITHMETIC

  friend constexpr Self operator+(const Self& point) { return point; }
  // clang-format on
  friend constexpr Self operator-(const Self& point) { return 0 - point; }
  friend constexpr Self& operator++(Self& point) { return point += 1; }
  friend constexpr Self& operator--(Self& point) { return point -= 1; }
  friend constexpr Self operator++(Self& point, int) { return (point += 1) - 1; }
  friend constexpr Self operator--(Self& point, int) { return (point -= 1) + 1; }

 protected:
  std::size_t values_[Dimensions];
};

}  // namespace detail

template <int Dimensions = 1>
class range : public detail::Point<range<Dimensions>, Dimensions> {
 public:
  using detail::Point<range, Dimensions>::Point;

  constexpr std::size_t size() const {
    std::size_t product = this->values_[0];
    if constexpr (Dimensions > 1) product *= this->values_[1];
    if constexpr (Dimensions > 2) product *= this->values_[2];
    return product;
  }
};

range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;

template <int Dimensions = 1>
class id : public detail::Point<id<Dimensions>, Dimensions> {
 public:
  using detail::Point<id, Dimensions>::Point;

  constexpr id() = default;
  constexpr id(const range<Dimensions>& sizes) : id(id::generate([&](int d) { return sizes[d]; })) {}
  template <bool WithOffset>
  constexpr id(const item<Dimensions, WithOffset>& place) : id(place.get_id()) {}

  constexpr operator detail::ScalarOf<Dimensions>() const { return this->values_[0]; }
  constexpr explicit operator range<Dimensions>() const {
    return range<Dimensions>::generate([&](int d) { return this->values_[d]; });
  }
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

/// The place of `index` among all of `sizes`, row by row.
template <int Dimensions>
constexpr std::size_t linear_index(const id<Dimensions>& index, const range<Dimensions>& sizes) {
  std::size_t place = index[0];
  if constexpr (Dimensions > 1) place = place * sizes[1] + index[1];
  if constexpr (Dimensions > 2) place = place * sizes[2] + index[2];
  return place;
}

}  // namespace detail
}  // namespace sycl
