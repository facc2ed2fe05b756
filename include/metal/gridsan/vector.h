// Vectors, packed or not. They are trivial types, so that they can lie in a union or in threadgroup memory.
#pragma once

#include "intrinsics.h"
#include "swizzles.h"
#include "vector_operators.h"

namespace std {

/// The compiler fills in the fields.
template <class T>
class initializer_list {
 public:
  constexpr initializer_list() = default;
  constexpr size_t size() const { return size_; }
  constexpr const T* begin() const { return begin_; }
  constexpr const T* end() const { return begin_ + size_; }

 private:
  const T* begin_ = nullptr;
  size_t size_ = 0;
};

}  // namespace std

namespace __gridsan {

template <class Source, class Target, class = void>
constexpr bool has_conversion = false;
template <class Source, class Target>
constexpr bool has_conversion<Source, Target, decltype(void(metal::declval<Source>().operator Target()))> =
    true;

/// Whether a `Source` fills each lane of a vector of T. A class that converts to the vector itself does not.
template <class Source, class T, class Target>
constexpr bool is_splat() {
  if constexpr (__is_class(Source) && __is_convertible(Source, T))
    return !has_conversion<Source, Target>;
  else
    return __is_convertible(Source, T);
}

/// Puts scalars and vectors side by side in `lanes`, from lane `First` on.
template <class T, int First, class Lanes, class Part, class... Rest>
constexpr Lanes place(Lanes lanes, Part part, Rest... rest) {
  constexpr int count = Shape<Part>::lanes;
  if constexpr (Shape<Part>::is_vector) {
    static_assert(count <= 4, "only vectors of up to four elements can be joined");
    lanes[First] = T(part.__lanes[0]);
    if constexpr (count > 1) lanes[First + 1] = T(part.__lanes[1]);
    if constexpr (count > 2) lanes[First + 2] = T(part.__lanes[2]);
    if constexpr (count > 3) lanes[First + 3] = T(part.__lanes[3]);
  } else {
    lanes[First] = T(part);
  }
  if constexpr (sizeof...(Rest) == 0)
    return lanes;
  else
    return place<T, First + count>(lanes, rest...);
}

/// As for an array, the elements that a braced list leaves out are zero.
template <class T, int N>
constexpr Native<T, N> from_list(std::initializer_list<T> list) {
  if (list.size() > N) __gridsan_unsupported("a vector with more initializers than elements");
  return EachOf<N>::template generate<Native<T, N>>(
      [list](int lane) { return Stored<T>(size_t(lane) < list.size() ? list.begin()[lane] : T(0)); });
}

}  // namespace __gridsan

namespace __metal {

template <class T, int N, bool Packed>
struct VectorOf<T[N], Packed> : Swizzles<Vector<T, N, Packed>, T, (N < 4 ? N : 4)>,
                                Assignments<Vector<T, N, Packed>, T, N>,
                                Operators<T, N> {
  using __Native = __gridsan::Native<T, N>;

  metal::conditional_t<Packed, __gridsan::PackedLanes<T, N>, __Native> __lanes;

  VectorOf() = default;

  template <class Lanes, __gridsan::If<__is_same(Lanes, __Native)> = 0>
  constexpr VectorOf(Lanes lanes) : __lanes(lanes) {}

  template <class Scalar, __gridsan::If<__gridsan::is_splat<Scalar, T, VectorOf>()> = 0>
  constexpr VectorOf(Scalar value) : __lanes(__Native(__gridsan::Stored<T>(T(value)))) {}

  template <class... Parts, __gridsan::If<(sizeof...(Parts) > 1 && sizeof...(Parts) == N) &&
                                          (__is_constructible(T, Parts) && ...)> = 0>
  constexpr VectorOf(Parts... parts) : __lanes(__Native{__gridsan::Stored<T>(T(parts))...}) {}

  template <class... Parts, __gridsan::If<(sizeof...(Parts) > 1 && sizeof...(Parts) < N) &&
                                          (__gridsan::Shape<Parts>::lanes + ... + 0) == N> = 0>
  constexpr VectorOf(Parts... parts) : __lanes(__gridsan::place<T, 0>(__Native{}, parts...)) {}

  constexpr VectorOf(std::initializer_list<T> list) : __lanes(__gridsan::from_list<T, N>(list)) {}

  template <bool OtherPacking, __gridsan::If<OtherPacking != Packed> = 0>
  constexpr VectorOf(const Vector<T, N, OtherPacking>& other) : __lanes(__Native(other.__lanes)) {}

  template <class U, bool OtherPacking, __gridsan::If<!__is_same(U, T)> = 0>
  constexpr explicit VectorOf(const Vector<U, N, OtherPacking>& other)
      : __lanes(__gridsan::convert<T>(__gridsan::Native<U, N>(other.__lanes))) {}

  template <class U, int M, __gridsan::If<N == 3 && M == 4> = 0>
  constexpr explicit VectorOf(const Vector<U, M, false>& other) : VectorOf(other.xyz) {}

  /// It takes no temporary, as a write to a copy of a swizzle would be lost.
  VectorOf& operator=(const VectorOf&) & = default;

  // A trivial copy moves bytes, padding included. These overloads outrank it where the vector lies in memory
  // that other threads can reach, and make the access one of its lanes. Being templates, they leave it
  // trivial.
  template <class Qualified, __gridsan::If<__is_same(__gridsan::Plain<Qualified>, VectorOf) &&
                                           !__is_same(__remove_const(Qualified), VectorOf)> = 0>
  constexpr VectorOf(Qualified& other) : __lanes(__Native(other.__lanes)) {}

#define STORE(qualifier)                                              \
  template <class = void>                                             \
  VectorOf operator=(this qualifier VectorOf& self, VectorOf value) { \
    self.__lanes = __Native(value.__lanes);                           \
    return value;                                                     \
  }
  STORE(device)
  STORE(threadgroup)
  STORE(volatile)
#undef STORE

  // The index goes through a vector of indices, where it is checked against the number of lanes.
  // src/passes/index_lanes.hpp counts on that form.
  constexpr T& operator[](int index) & {
    return reinterpret_cast<T*>(this)[__gridsan::EachOf<N>::indices()[index]];
  }
  constexpr T operator[](int index) const& {
    if (__builtin_is_constant_evaluated()) return __lanes[index];
    return reinterpret_cast<const T*>(this)[__gridsan::EachOf<N>::indices()[index]];
  }
  volatile T& operator[](int index) volatile& { return const_cast<VectorOf&>(*this)[index]; }

  template <int... Lanes>
  constexpr Picked<VectorOf, Lanes...> __pick() & {
    return {this};
  }
  template <int... Lanes>
  constexpr Picked<const VectorOf, Lanes...> __pick() const& {
    return {this};
  }
};

}  // namespace __metal

#define NAMES_OF_WIDTH(T, N)                  \
  __GRIDSAN_TYPE_NAME(T##N, metal::vec<T, N>) \
  __GRIDSAN_TYPE_NAME(packed_##T##N, metal::packed_vec<T, N>)
#define NAMES(T) NAMES_OF_WIDTH(T, 2) NAMES_OF_WIDTH(T, 3) NAMES_OF_WIDTH(T, 4)
NAMES(bool)
NAMES(char)
NAMES(uchar)
NAMES(short)
NAMES(ushort)
NAMES(int)
NAMES(uint)
NAMES(long)
NAMES(ulong)
NAMES(half)
NAMES(bfloat)
NAMES(float)
#undef NAMES
#undef NAMES_OF_WIDTH
