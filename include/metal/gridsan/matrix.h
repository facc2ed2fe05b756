// Matrices, stored column by column.
#pragma once

#include "geometric.h"

namespace __metal {
/// Lets the operators below be found, though no other lookup sees them.
struct MatrixOperators {};
}  // namespace __metal

namespace metal {

template <class T, int Columns, int Rows = Columns>
struct matrix : __metal::MatrixOperators {
  static_assert(Columns >= 2 && Columns <= 4 && Rows >= 2 && Rows <= 4, "a matrix has sides of 2, 3 or 4");
  using __Column = vec<T, Rows>;

  __Column columns[Columns];

  matrix() = default;

  template <class Scalar, __gridsan::If<__is_arithmetic(Scalar)> = 0>
  constexpr matrix(Scalar diagonal)
      : matrix(__generate([diagonal](int column) {
          return select(__Column(0), __Column(diagonal),
                        vec<int, Rows>(__gridsan::EachOf<Rows>::indices()) == column);
        })) {}

  template <int Count = Columns, __gridsan::If<Count == 2> = 0>
  constexpr matrix(__Column a, __Column b) : columns{a, b} {}
  template <int Count = Columns, __gridsan::If<Count == 3> = 0>
  constexpr matrix(__Column a, __Column b, __Column c) : columns{a, b, c} {}
  template <int Count = Columns, __gridsan::If<Count == 4> = 0>
  constexpr matrix(__Column a, __Column b, __Column c, __Column d) : columns{a, b, c, d} {}

  template <class... Scalars,
            __gridsan::If<sizeof...(Scalars) == Columns * Rows && (__is_convertible(Scalars, T) && ...)> = 0>
  constexpr matrix(Scalars... elements)
      : matrix(__from_elements(__gridsan::Native<T, Columns * Rows>{T(elements)...})) {}

  template <class U, __gridsan::If<!__is_same(U, T)> = 0>
  constexpr explicit matrix(matrix<U, Columns, Rows> other)
      : matrix(__generate([&other](int column) { return __Column(other.columns[column]); })) {}

#define SUBSCRIPT(qualifier) \
  constexpr qualifier __Column& operator[](int column) qualifier { return columns[column]; }
  __GRIDSAN_FOR_QUALIFIERS(SUBSCRIPT)
#undef SUBSCRIPT

#define ASSIGNMENT(op)                                \
  template <class Right>                              \
  constexpr matrix& operator op## = (Right right) & { \
    return *this = *this op right;                    \
  }
  ASSIGNMENT(+)
  ASSIGNMENT(-)
  ASSIGNMENT(*)
  ASSIGNMENT(/)
#undef ASSIGNMENT

  template <class Function>
  static constexpr matrix __generate(Function column_at) {
    return __gridsan::EachOf<Columns>::template generate<matrix>(column_at);
  }

 private:
  static constexpr matrix __from_elements(__gridsan::Native<T, Columns * Rows> elements) {
    return __generate([elements](int column) -> __Column {
      return __gridsan::EachOf<Rows>::template generate<__gridsan::Native<T, Rows>>(
          [elements, column](int row) { return elements[column * Rows + row]; });
    });
  }
};

}  // namespace metal

namespace __metal {

using metal::matrix, metal::vec;

#define COLUMN_BY_COLUMN(parameters, op, result)                            \
  template <class T, int C, int R>                                          \
  constexpr matrix<T, C, R> operator op parameters {                        \
    return matrix<T, C, R>::__generate([&](int column) { return result; }); \
  }
COLUMN_BY_COLUMN((matrix<T, C, R> a, matrix<T, C, R> b), +, a[column] + b[column])
COLUMN_BY_COLUMN((matrix<T, C, R> a, matrix<T, C, R> b), -, a[column] - b[column])
COLUMN_BY_COLUMN((matrix<T, C, R> a), -, -a[column])
COLUMN_BY_COLUMN((matrix<T, C, R> a, __gridsan::Given<T> factor), *, a[column] * factor)
COLUMN_BY_COLUMN((__gridsan::Given<T> factor, matrix<T, C, R> a), *, factor* a[column])
COLUMN_BY_COLUMN((matrix<T, C, R> a, __gridsan::Given<T> divisor), /, a[column] / divisor)
#undef COLUMN_BY_COLUMN

template <class T, int C, int R, bool Packed>
constexpr vec<T, R> operator*(matrix<T, C, R> a, Vector<T, C, Packed> v) {
  vec<T, R> sum = a[0] * v.x + a[1] * v.y;
  if constexpr (C > 2) sum += a[2] * v.z;
  if constexpr (C > 3) sum += a[3] * v.w;
  return sum;
}

template <class T, int C, int R, bool Packed>
constexpr vec<T, C> operator*(Vector<T, R, Packed> v, matrix<T, C, R> a) {
  return __gridsan::EachOf<C>::template generate<__gridsan::Native<T, C>>(
      [&](int column) { return T(metal::dot(v, a[column])); });
}

template <class T, int N, bool Packed>
constexpr vec<T, N> operator*=(Vector<T, N, Packed>& v, matrix<T, N, N> a) {
  return v = v * a;
}

template <class T, int C, int K, int R>
constexpr matrix<T, C, R> operator*(matrix<T, K, R> a, matrix<T, C, K> b) {
  return matrix<T, C, R>::__generate([&](int column) { return a * b[column]; });
}

}  // namespace __metal

namespace metal {

template <class T, int C, int R>
constexpr matrix<T, R, C> transpose(const matrix<T, C, R> a) {
  return matrix<T, R, C>::__generate([&](int row) -> vec<T, C> {
    return __gridsan::EachOf<C>::template generate<__gridsan::Native<T, C>>(
        [&](int column) { return a[column][row]; });
  });
}

template <class T>
constexpr T determinant(matrix<T, 2, 2> a) {
  return a[0].x * a[1].y - a[1].x * a[0].y;
}

template <class T>
constexpr T determinant(matrix<T, 3, 3> a) {
  return dot(a[0], cross(a[1], a[2]));
}

/// Expands along the last row, two columns at a time.
template <class T>
constexpr T determinant(matrix<T, 4, 4> a) {
  return dot(cross(a[0].xyz, a[1].xyz), a[2].xyz * a[3].w - a[3].xyz * a[2].w) +
         dot(cross(a[2].xyz, a[3].xyz), a[0].xyz * a[1].w - a[1].xyz * a[0].w);
}

#define NAMES(T, C)                 \
  using T##C##x2 = matrix<T, C, 2>; \
  using T##C##x3 = matrix<T, C, 3>; \
  using T##C##x4 = matrix<T, C, 4>;
NAMES(half, 2)
NAMES(half, 3)
NAMES(half, 4)
NAMES(float, 2)
NAMES(float, 3)
NAMES(float, 4)
#undef NAMES

}  // namespace metal
