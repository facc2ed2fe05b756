// 8x8 matrices that a SIMD-group holds together. Each lane has two neighbours in a row, laid out as on
// Apple's GPUs, which programs count on when they use `thread_elements`. From the lowest up, the bits of a
// lane's number are bit 1 of the column, bits 0 and 1 of the row, bit 2 of the column and bit 2 of the row.
#pragma once

#include "simdgroup.h"

namespace __gridsan {

inline uint own_row() { return (simd_lane() >> 1 & 3) | (simd_lane() >> 2 & 4); }
inline uint own_column() { return (simd_lane() & 1) << 1 | (simd_lane() >> 1 & 4); }

inline uint holder_of(uint row, uint column) {
  return (column >> 1 & 1) | (row & 3) << 1 | (column & 4) << 1 | (row & 4) << 2;
}

template <class T>
float2 pair_at(metal::vec<T, 2> own, uint row, uint column) {
  return float2(
      move_between_lanes<gridsan_team_subgroup, gridsan_collective_shuffle>(own, holder_of(row, column)));
}

template <class A, class B>
float2 multiply_add(metal::vec<A, 2> a, metal::vec<B, 2> b, float2 sum) {
  for (uint k = 0; k < 8; k += 2) {
    const float2 factors = pair_at(a, own_row(), k);
    sum += factors.x * pair_at(b, k, own_column());
    sum += factors.y * pair_at(b, k + 1, own_column());
  }
  return sum;
}

/// Where this lane's two elements lie in memory. Every lane must get here: with some missing, only a part of
/// the matrix would be moved.
inline ulong2 own_offsets(ulong elements_per_row, ulong2 origin, bool transposed) {
  __gridsan_collective(gridsan_team_subgroup, gridsan_collective_ballot, gridsan_op_or, gridsan_type_u32, 0,
                       0);
  const ulong down = transposed ? 1 : elements_per_row;
  const ulong across = transposed ? elements_per_row : 1;
  const ulong first = origin.y * elements_per_row + origin.x + own_row() * down + own_column() * across;
  return ulong2(first, first + across);
}

}  // namespace __gridsan

namespace metal {

template <class T, int Columns, int Rows = Columns>
struct simdgroup_matrix {
  static_assert(Columns == 8 && Rows == 8, "a simdgroup_matrix is 8x8");
  using storage_type = vec<T, 2>;

  storage_type __elements;

  simdgroup_matrix() = default;
  simdgroup_matrix(T diagonal)
      : __elements(select(T(0), diagonal, __gridsan::own_column() + uint2(0, 1) == __gridsan::own_row())) {}

  storage_type& thread_elements() { return __elements; }
  const storage_type& thread_elements() const { return __elements; }

  friend simdgroup_matrix operator*(simdgroup_matrix a, simdgroup_matrix b) {
    simdgroup_multiply(a, a, b);
    return a;
  }
};

using simdgroup_half8x8 = simdgroup_matrix<half, 8, 8>;
using simdgroup_bfloat8x8 = simdgroup_matrix<bfloat, 8, 8>;
using simdgroup_float8x8 = simdgroup_matrix<float, 8, 8>;

template <class T, int Columns, int Rows = Columns, class Scalar>
simdgroup_matrix<T, Columns, Rows> make_filled_simdgroup_matrix(Scalar value) {
  simdgroup_matrix<T, Columns, Rows> filled;
  filled.__elements = T(value);
  return filled;
}

template <class T>
void simdgroup_load(simdgroup_matrix<T, 8>& loaded, const __gridsan::Given<T>* source,
                    ulong elements_per_row = 8, ulong2 origin = 0, bool transposed = false) {
  const ulong2 at = __gridsan::own_offsets(elements_per_row, origin, transposed);
  loaded.__elements = vec<T, 2>(source[at.x], source[at.y]);
}

template <class T>
void simdgroup_store(simdgroup_matrix<T, 8> stored, __gridsan::Given<T>* target, ulong elements_per_row = 8,
                     ulong2 origin = 0, bool transposed = false) {
  const ulong2 at = __gridsan::own_offsets(elements_per_row, origin, transposed);
  target[at.x] = stored.__elements.x;
  target[at.y] = stored.__elements.y;
}

template <class D, class A, class B, class C>
void simdgroup_multiply_accumulate(simdgroup_matrix<D, 8>& d, simdgroup_matrix<A, 8> a,
                                   simdgroup_matrix<B, 8> b, simdgroup_matrix<C, 8> c) {
  d.__elements = vec<D, 2>(__gridsan::multiply_add(a.__elements, b.__elements, float2(c.__elements)));
}

template <class D, class A, class B>
void simdgroup_multiply(simdgroup_matrix<D, 8>& d, simdgroup_matrix<A, 8> a, simdgroup_matrix<B, 8> b) {
  d.__elements = vec<D, 2>(__gridsan::multiply_add(a.__elements, b.__elements, 0));
}

}  // namespace metal
