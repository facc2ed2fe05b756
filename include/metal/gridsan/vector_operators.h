// The operators of vectors. They are not templates, so a scalar or a packed vector converts to fit them.
#pragma once

#include "lanes.h"

namespace __metal {

template <class Self, class T, int N>
struct Assignments {
#define QUALIFIED_ASSIGNMENT(op, qualifier)                                                                 \
  constexpr Vector<T, N, false> operator op## = (Vector<T, N, false> right)qualifier& {                     \
    qualifier Self& self = static_cast<qualifier Self&>(*this);                                             \
    const Vector<T, N, false> result = Vector<T, N, false>(__gridsan::Native<T, N>(self.__lanes)) op right; \
    self.__lanes = __gridsan::native(result);                                                               \
    return result;                                                                                          \
  }
#define ASSIGNMENT(op) QUALIFIED_ASSIGNMENT(op, ) QUALIFIED_ASSIGNMENT(op, volatile)
  ASSIGNMENT(+)
  ASSIGNMENT(-)
  ASSIGNMENT(*)
  ASSIGNMENT(/)
  ASSIGNMENT(%)
  ASSIGNMENT(&)
  ASSIGNMENT(|)
  ASSIGNMENT(^)
  ASSIGNMENT(<<)
  ASSIGNMENT(>>)
#undef ASSIGNMENT
#undef QUALIFIED_ASSIGNMENT

#define STEP(op, sign)                                                       \
  constexpr Vector<T, N, false> operator op() & { return *this sign## = 1; } \
  constexpr Vector<T, N, false> operator op(int) & {                         \
    Self& self = static_cast<Self&>(*this);                                  \
    const Vector<T, N, false> old = __gridsan::Native<T, N>(self.__lanes);   \
    self.__lanes = __gridsan::native(old) sign T(1);                         \
    return old;                                                              \
  }
  STEP(++, +)
  STEP(--, -)
#undef STEP
};

template <class T, int N>
struct Operators {
  using __Value = Vector<T, N, false>;
  using __Truth = Vector<bool, N, false>;

#define ARITHMETIC(op)                                                \
  friend constexpr __Value operator op(__Value left, __Value right) { \
    if constexpr (__is_same(T, bool))                                 \
      return __gridsan::convert<bool>(left.__lanes op right.__lanes); \
    else                                                              \
      return left.__lanes op right.__lanes;                           \
  }
  ARITHMETIC(+)
  ARITHMETIC(-)
  ARITHMETIC(*)
  ARITHMETIC(/)
  ARITHMETIC(%)
  ARITHMETIC(&)
  ARITHMETIC(|)
  ARITHMETIC(^)
  ARITHMETIC(<<)
  ARITHMETIC(>>)
#undef ARITHMETIC

#define COMPARISON(op)                                                                                    \
  friend constexpr __Truth operator op(__Value left, __Value right) {                                     \
    return __builtin_convertvector(left.__lanes op right.__lanes, __gridsan::Native<bool, N>) & uchar(1); \
  }
  COMPARISON(==)
  COMPARISON(!=)
  COMPARISON(<)
  COMPARISON(<=)
  COMPARISON(>)
  COMPARISON(>=)
#undef COMPARISON

  friend constexpr __Truth operator&&(__Value left, __Value right) {
    return __Truth(left).__lanes & __Truth(right).__lanes;
  }
  friend constexpr __Truth operator||(__Value left, __Value right) {
    return __Truth(left).__lanes | __Truth(right).__lanes;
  }
  friend constexpr __Truth operator!(__Value value) { return value == __Value(0); }
  friend constexpr __Value operator~(__Value value) { return value ^ __Value(-1); }
  friend constexpr __Value operator+(__Value value) { return value; }
  friend constexpr __Value operator-(__Value value) { return __gridsan::convert<T>(-value.__lanes); }
};

// A shift's distances may be of another type.
#define SHIFT(op)                                                                          \
  template <class T, class U, int N, bool P, bool Q,                                       \
            __gridsan::If<!__is_same(T, U) && __is_integral(U)> = 0>                       \
  constexpr Vector<T, N, false> operator op(Vector<T, N, P> left, Vector<U, N, Q> right) { \
    return left op Vector<T, N, false>(right);                                             \
  }
SHIFT(<<)
SHIFT(>>)
#undef SHIFT

}  // namespace __metal
