#pragma once

#include "simple_swizzles.hpp"
#include "vector_operators.hpp"

namespace sycl {
namespace detail {

/// The host's calling convention would pass 16 bytes as two halves, and a kernel would then access and check
/// each apart. It passes a type that has a misaligned member in one piece.
struct [[gnu::packed]] PassedInMemory {
  char first;
  short misaligned;
};

}  // namespace detail

template <class T, int N>
class vec : public detail::VectorBase<vec<T, N>, T, N> {
  static_assert(N == 1 || N == 2 || N == 3 || N == 4 || N == 8 || N == 16,
                "a vec has 1, 2, 3, 4, 8 or 16 elements");
  static constexpr std::size_t bytes = detail::stored_lanes(N) * sizeof(T);

 public:
  vec() = default;

  // For `lanes_{}` Clang would emit a loop, which keeps a vector out of registers.
  template <int Count = N, std::enable_if_t<Count != 1, int> = 0>
  constexpr explicit vec(const T& each) : lanes_() {
    *this = each;
  }
  template <class Scalar, std::enable_if_t<N == 1 && detail::is_scalar_for<T, Scalar>, int> = 0>
  constexpr vec(const Scalar& only) : lanes_{static_cast<T>(only)} {}

  template <class... Parts, std::enable_if_t<detail::can_join<T, N, Parts...>, int> = 0>
  constexpr vec(const Parts&... parts) : lanes_() {
    detail::join(lanes_, parts...);
  }

  template <class Scalar, std::enable_if_t<detail::is_scalar_for<T, Scalar>, int> = 0>
  constexpr vec& operator=(const Scalar& scalar) {
    const T each = static_cast<T>(scalar);
    detail::for_each_index<N>([&](std::size_t index) { lanes_[index] = each; });
    return *this;
  }

  constexpr T& operator[](int index) { return lanes_[index]; }
  constexpr const T& operator[](int index) const { return lanes_[index]; }
  constexpr operator detail::OnlyLane<T, N>() const { return lanes_[0]; }

 private:
  friend detail::VectorMembers<vec, T, N>;

  template <int... Indices>
  detail::Swizzle<T, Indices...> select() {
    return detail::Swizzle<T, Indices...>(lanes_);
  }
  template <int... Indices>
  vec<T, sizeof...(Indices)> select() const {
    return {lanes_[Indices]...};
  }

  union {
    alignas(bytes < 64 ? bytes : 64) T lanes_[detail::stored_lanes(N)];
    std::conditional_t<bytes == 16, detail::PassedInMemory, char> passing_;
  };
};

template <class T, class... Rest,
          std::enable_if_t<(std::is_same_v<T, Rest> && ...) && !detail::Lanes<T>::is_vector, int> = 0>
vec(T, Rest...) -> vec<T, 1 + sizeof...(Rest)>;

template <class T, int... Indices>
vec(detail::Swizzle<T, Indices...>) -> vec<T, sizeof...(Indices)>;

}  // namespace sycl
