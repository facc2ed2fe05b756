// Views of some lanes of a vec, and all that a vec and such a view have in common.
#pragma once

#include "convert.hpp"
#include "multi_ptr.hpp"

namespace sycl {

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

/// The operators are in this namespace, and a class with this base finds them by its arguments.
struct __finds_operators {};

namespace detail {

/// Three lanes take the room of four.
constexpr int stored_lanes(int count) { return count == 3 ? 4 : count; }

/// `Self` has `operator[]` and `select<Indices...>()`.
template <class Self, class T, int N>
class VectorMembers {
 public:
  using element_type = T;
  using value_type = T;

  static constexpr std::size_t size() { return N; }
  static constexpr std::size_t byte_size() { return stored_lanes(N) * sizeof(T); }
  static constexpr std::size_t get_count() { return size(); }
  static constexpr std::size_t get_size() { return byte_size(); }

  template <class To, rounding_mode Mode = rounding_mode::automatic>
  vec<To, N> convert() const {
    return lanewise<To>([](T each) { return detail::convert<To, Mode>(each); }, self());
  }

  template <class To>
  To as() const {
    static_assert(sizeof(To) == byte_size(), "`as` keeps the size in bytes");
    return __builtin_bit_cast(To, vec<T, N>(self()));
  }

  // These take a plain pointer or a multi_ptr, which need only be aligned to an element.
  void load(std::size_t offset, const T* from) {
    for_each_index<N>([&](std::size_t index) { self()[index] = from[offset * N + index]; });
  }
  void store(std::size_t offset, T* to) const {
    for_each_index<N>([&](std::size_t index) { to[offset * N + index] = self()[index]; });
  }

  template <int... Indices>
  auto swizzle() {
    static_assert(((Indices >= 0 && Indices < N) && ...), "the vector has no such element");
    return self().template select<Indices...>();
  }
  template <int... Indices>
  auto swizzle() const {
    static_assert(((Indices >= 0 && Indices < N) && ...), "the vector has no such element");
    return self().template select<Indices...>();
  }

#define __GRIDSAN_HALF(name, first, step)                                \
  auto name() { return select_run<first, step>(self(), HalfOfLanes()); } \
  auto name() const { return select_run<first, step>(self(), HalfOfLanes()); }
  __GRIDSAN_HALF(lo, 0, 1)
  __GRIDSAN_HALF(hi, stored_lanes(N) / 2, 1)
  __GRIDSAN_HALF(even, 0, 2)
  __GRIDSAN_HALF(odd, 1, 2)
#undef __GRIDSAN_HALF

#define __GRIDSAN_LANE(name)                                    \
  constexpr T& name() { return self()[checked<elem::name>()]; } \
  constexpr const T& name() const { return self()[checked<elem::name>()]; }
  // clang-format off
  __GRIDSAN_LANE(x) __GRIDSAN_LANE(y) __GRIDSAN_LANE(z) __GRIDSAN_LANE(w)
  __GRIDSAN_LANE(r) __GRIDSAN_LANE(g) __GRIDSAN_LANE(b) __GRIDSAN_LANE(a)
  __GRIDSAN_LANE(s0) __GRIDSAN_LANE(s1) __GRIDSAN_LANE(s2) __GRIDSAN_LANE(s3)
  __GRIDSAN_LANE(s4) __GRIDSAN_LANE(s5) __GRIDSAN_LANE(s6) __GRIDSAN_LANE(s7)
  __GRIDSAN_LANE(s8) __GRIDSAN_LANE(s9) __GRIDSAN_LANE(sA) __GRIDSAN_LANE(sB)
  __GRIDSAN_LANE(sC) __GRIDSAN_LANE(sD) __GRIDSAN_LANE(sE) __GRIDSAN_LANE(sF)
#undef __GRIDSAN_LANE

 private:
     // clang-format on
     using HalfOfLanes = std::make_integer_sequence<int, stored_lanes(N) / 2>;

  template <int Index>
  static constexpr int checked() {
    static_assert(Index < N, "the vector has no such element");
    return Index;
  }

  template <int First, int Step, class Vector, int... Counts>
  static auto select_run(Vector& vector, std::integer_sequence<int, Counts...>) {
    return vector.template select<First + Step * Counts...>();
  }

  constexpr Self& self() { return static_cast<Self&>(*this); }
  constexpr const Self& self() const { return static_cast<const Self&>(*this); }
};

/// What a vector converts to where it has no conversion. A template would not convert on to other numbers.
template <class T, std::size_t N>
using OnlyLane = std::conditional_t<N == 1, T, NoScalar>;

/// It reads and writes the lanes that it names, and no others.
template <class T, int... Indices>
class Swizzle : public VectorMembers<Swizzle<T, Indices...>, T, sizeof...(Indices)>, __finds_operators {
  static constexpr int count = sizeof...(Indices);

  /// The indices, four bits to each, so that looking one up folds to a constant without a load.
  static constexpr int source(int index) {
    constexpr Bits table = [] {
      Bits packed = 0;
      int place = 0;
      ((packed |= Bits{Indices} << 4 * place++), ...);
      return packed;
    }();
    return table >> 4 * index & 15;
  }

 public:
  explicit Swizzle(T* lanes) : lanes_(lanes) {}
  Swizzle(const Swizzle&) = default;

  /// The value is a copy, so it may come from the lanes that it replaces.
  const Swizzle& operator=(vec<T, count> value) const {
    int index = 0;
    ((lanes_[Indices] = value[index++]), ...);
    return *this;
  }
  const Swizzle& operator=(const Swizzle& other) const { return *this = vec<T, count>(other); }
  template <class Scalar, std::enable_if_t<is_scalar_for<T, Scalar>, int> = 0>
  const Swizzle& operator=(const Scalar& value) const {
    return *this = vec<T, count>(static_cast<T>(value));
  }

  T& operator[](int index) const { return lanes_[source(index)]; }
  operator OnlyLane<T, count>() const { return lanes_[source(0)]; }

  template <int... Chosen>
  auto select() const {
    return Swizzle<T, source(Chosen)...>(lanes_);
  }

 private:
  T* lanes_;
};

}  // namespace detail
}  // namespace sycl
