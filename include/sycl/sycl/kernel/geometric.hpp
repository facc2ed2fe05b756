// The geometric functions.
#pragma once

#include "math.hpp"
#include "vector_operators.hpp"

namespace __gridsan_cl {

// Of the vector that the four lanes make, from device/sycl. The second gives the lane that `index` names.
float length_of_lanes(float, float, float, float) noexcept;
double length_of_lanes(double, double, double, double) noexcept;
float normalized_lane(float, float, float, float, int index) noexcept;
double normalized_lane(double, double, double, double, int index) noexcept;

}  // namespace __gridsan_cl

namespace sycl {
namespace detail {

template <std::size_t Index, class X>
Wide<Floating<X>> lane_or_zero(const X& x) {
  static_assert(Lanes<X>::count <= 4, "a geometric function takes at most four elements");
  if constexpr (Index < Lanes<X>::count)
    return lane(x, Index);
  else
    return 0;
}

}  // namespace detail

template <class X, class Y, class T = detail::Floating<X, Y>>
T dot(const X& x, const Y& y) {
  const detail::Shaped<T, X, Y> products = x * y;
  T sum = detail::lane(products, 0);
  detail::for_each_index<detail::ShapeOf<X, Y>::count - 1>(
      [&](std::size_t index) { sum += detail::lane(products, index + 1); });
  return sum;
}

template <class X, class Y, class T = detail::Floating<X, Y>>
detail::Shaped<T, X> cross(const X& x, const Y& y) {
  static_assert(detail::Lanes<X>::count == 3 || detail::Lanes<X>::count == 4,
                "cross takes three or four elements");
  detail::Shaped<T, X> product{};
  product[0] = x[1] * y[2] - x[2] * y[1];
  product[1] = x[2] * y[0] - x[0] * y[2];
  product[2] = x[0] * y[1] - x[1] * y[0];
  return product;
}

template <class X, class T = detail::Floating<X>>
T length(const X& x) {
  using detail::lane_or_zero;
  return ::__gridsan_cl::length_of_lanes(lane_or_zero<0>(x), lane_or_zero<1>(x), lane_or_zero<2>(x),
                                         lane_or_zero<3>(x));
}

template <class X, class Y, class T = detail::Floating<X, Y>>
T distance(const X& x, const Y& y) {
  return sycl::length(x - y);
}

template <class X, class T = detail::Floating<X>>
detail::Shaped<T, X> normalize(const X& x) {
  using detail::lane_or_zero;
  int index = 0;
  return detail::lanewise<T>(
      [&](T) {
        return ::__gridsan_cl::normalized_lane(lane_or_zero<0>(x), lane_or_zero<1>(x), lane_or_zero<2>(x),
                                               lane_or_zero<3>(x), index++);
      },
      x);
}

template <class X, class T = detail::Floating<X>>
T fast_length(const X& x) {
  return sycl::sqrt(sycl::dot(x, x));
}

template <class X, class Y, class T = detail::Floating<X, Y>>
T fast_distance(const X& x, const Y& y) {
  return sycl::fast_length(x - y);
}

template <class X, class T = detail::Floating<X>>
detail::Shaped<T, X> fast_normalize(const X& x) {
  return sycl::normalize(x);
}

}  // namespace sycl
