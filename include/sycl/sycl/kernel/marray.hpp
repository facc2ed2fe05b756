#pragma once

#include "swizzle.hpp"
#include "vector_operators.hpp"

namespace sycl {

template <class T, std::size_t N>
class marray {
 public:
  using value_type = T;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using const_iterator = const T*;

  constexpr marray() : elements_() {}
  constexpr explicit marray(const T& each) : marray() { *this = each; }
  template <class... Parts, std::enable_if_t<detail::can_join<T, N, Parts...>, int> = 0>
  constexpr marray(const Parts&... parts) : marray() {
    detail::join(elements_, parts...);
  }

  template <class Scalar, std::enable_if_t<detail::is_scalar_for<T, Scalar>, int> = 0>
  constexpr marray& operator=(const Scalar& scalar) {
    const T each = static_cast<T>(scalar);
    detail::for_each_index<N>([&](std::size_t index) { elements_[index] = each; });
    return *this;
  }

  static constexpr std::size_t size() { return N; }
  constexpr T& operator[](std::size_t index) { return elements_[index]; }
  constexpr const T& operator[](std::size_t index) const { return elements_[index]; }
  constexpr operator detail::OnlyLane<T, N>() const { return elements_[0]; }

  constexpr iterator begin() { return elements_; }
  constexpr const_iterator begin() const { return elements_; }
  constexpr iterator end() { return elements_ + N; }
  constexpr const_iterator end() const { return elements_ + N; }

 private:
  T elements_[N];
};

template <class T, class... Rest,
          std::enable_if_t<(std::is_same_v<T, Rest> && ...) && !detail::Lanes<T>::is_vector, int> = 0>
marray(T, Rest...) -> marray<T, 1 + sizeof...(Rest)>;

}  // namespace sycl
