// The compiler's own vectors, which Metal's are made of. They cannot be Metal's themselves, as they have no
// constructors, and a cast between two of them keeps the bits and not the values.
#pragma once

#include "type_traits.h"

namespace __gridsan {

template <class T, int N>
using Raw __attribute__((ext_vector_type(N))) = T;

/// The compiler packs bools into bits, and Metal gives each a byte that is 0 or 1.
template <class T>
using Stored = metal::conditional_t<__is_same(T, bool), uchar, T>;

template <class T, int N>
using Native = Raw<Stored<T>, N>;

template <class To, class From, int N>
constexpr Native<To, N> convert(Raw<From, N> lanes) {
  if constexpr (__is_same(To, bool))
    return __builtin_convertvector(lanes != From(0), Native<bool, N>) & uchar(1);
  else
    return __builtin_convertvector(lanes, Native<To, N>);
}

template <class To, class From, If<__is_arithmetic(From)> = 0>
constexpr To convert(From value) {
  return To(value);
}

template <class T, If<__is_arithmetic(T)> = 0>
constexpr T native(T value) {
  return value;
}

/// Better than `.__lanes` of a local, which would read the padding of three lanes too, and cost a shadow.
template <class T, int N>
constexpr Native<T, N> native(metal::vec<T, N> value) {
  return value.__lanes;
}

/// Work on each lane, written out. Nothing unrolls a loop before the checks are in, so one over the lanes
/// would keep its vector in memory.
template <class Index, Index... I>
struct Unrolled {
  static constexpr Raw<int, sizeof...(I)> indices() { return Raw<int, sizeof...(I)>{I...}; }

  template <class Result, class Function>
  static constexpr Result generate(Function at) {
    return Result{at(I)...};
  }

  template <class Lanes>
  static constexpr auto sum(Lanes lanes) {
    return (... + lanes[I]);
  }
  template <class Lanes>
  static constexpr auto bitwise_or(Lanes lanes) {
    return (... | lanes[I]);
  }
  template <class Lanes>
  static constexpr auto bitwise_and(Lanes lanes) {
    return (... & lanes[I]);
  }
};

template <int N>
using EachOf = __make_integer_seq<Unrolled, int, N>;

/// The lanes of a packed vector, which have no padding and the alignment of one.
template <class T, int N>
struct PackedLanes {
  static_assert(N >= 2 && N <= 4, "a packed vector has 2, 3 or 4 elements");
  typedef Native<T, N> Unaligned __attribute__((aligned(sizeof(T))));
  using Unpacked = metal::vec<T, N>;

  Stored<T> at[N];

  PackedLanes() = default;
  constexpr PackedLanes(Native<T, N> lanes) : at{lanes[0], lanes[1]} {
    if constexpr (N > 2) at[2] = lanes[2];
    if constexpr (N > 3) at[3] = lanes[3];
  }

  constexpr operator Native<T, N>() const {
    if (__builtin_is_constant_evaluated())
      return EachOf<N>::template generate<Native<T, N>>([this](int lane) { return at[lane]; });
    return *reinterpret_cast<const Unaligned*>(at);
  }
  void operator=(Native<T, N> lanes) { *reinterpret_cast<Unaligned*>(at) = lanes; }

  constexpr Stored<T>& operator[](int lane) { return at[lane]; }
  constexpr Stored<T> operator[](int lane) const { return at[lane]; }
};

}  // namespace __gridsan
