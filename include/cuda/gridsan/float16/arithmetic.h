// Part of family.h: arithmetic and comparisons. A float has over twice the digits of either format, so
// working in floats and rounding again gives the correctly rounded result.

// `result` is in terms of the widened operands `a`, `b` and `c`.
#define __GRIDSAN_UNARY(name, pair_name, result)                      \
  static __GRIDSAN_ANYWHERE __GRIDSAN_ONE name(__GRIDSAN_ONE first) { \
    const float a = first;                                            \
    return result;                                                    \
  }                                                                   \
  static __GRIDSAN_ANYWHERE __GRIDSAN_TWO pair_name(__GRIDSAN_TWO a) { return {name(a.x), name(a.y)}; }

#define __GRIDSAN_BINARY(Result, name, pair_name, result)                               \
  static __GRIDSAN_ANYWHERE Result name(__GRIDSAN_ONE first, __GRIDSAN_ONE second) {    \
    const float a = first, b = second;                                                  \
    return result;                                                                      \
  }                                                                                     \
  static __GRIDSAN_ANYWHERE __GRIDSAN_TWO pair_name(__GRIDSAN_TWO a, __GRIDSAN_TWO b) { \
    return {name(a.x, b.x), name(a.y, b.y)};                                            \
  }

#define __GRIDSAN_TERNARY(name, pair_name, result)                                                       \
  static __GRIDSAN_ANYWHERE __GRIDSAN_ONE name(__GRIDSAN_ONE first, __GRIDSAN_ONE second,                \
                                               __GRIDSAN_ONE third) {                                    \
    const double a = first, b = second, c = third;                                                       \
    return result;                                                                                       \
  }                                                                                                      \
  static __GRIDSAN_ANYWHERE __GRIDSAN_TWO pair_name(__GRIDSAN_TWO a, __GRIDSAN_TWO b, __GRIDSAN_TWO c) { \
    return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)};                                                   \
  }

#define __GRIDSAN_SATURATED(value) __builtin_fmin(__builtin_fmax(value, 0), 1)
#define __GRIDSAN_OR_NAN(value, is_nan) \
  __GRIDSAN_ONE::__Raw { __gridsan::choose<unsigned short>(is_nan, 0x7fff, __GRIDSAN_FORMAT::nearest(value)) }

#define __GRIDSAN_ARITHMETIC(name, op)                           \
  __GRIDSAN_BINARY(__GRIDSAN_ONE, name, name##2, a op b)         \
  __GRIDSAN_BINARY(__GRIDSAN_ONE, name##_rn, name##2_rn, a op b) \
  __GRIDSAN_BINARY(__GRIDSAN_ONE, name##_sat, name##2_sat, __GRIDSAN_SATURATED(a op b))

__GRIDSAN_ARITHMETIC(__hadd, +)
__GRIDSAN_ARITHMETIC(__hsub, -)
__GRIDSAN_ARITHMETIC(__hmul, *)
__GRIDSAN_BINARY(__GRIDSAN_ONE, __hdiv, __h2div, a / b)
__GRIDSAN_BINARY(__GRIDSAN_ONE, __hmin, __hmin2, __builtin_fminf(a, b))
__GRIDSAN_BINARY(__GRIDSAN_ONE, __hmax, __hmax2, __builtin_fmaxf(a, b))
__GRIDSAN_BINARY(__GRIDSAN_ONE, __hmin_nan, __hmin2_nan,
                 __GRIDSAN_OR_NAN(__builtin_fminf(a, b), __builtin_isunordered(a, b)))
__GRIDSAN_BINARY(__GRIDSAN_ONE, __hmax_nan, __hmax2_nan,
                 __GRIDSAN_OR_NAN(__builtin_fmaxf(a, b), __builtin_isunordered(a, b)))
__GRIDSAN_UNARY(__hneg, __hneg2, -a)
__GRIDSAN_UNARY(__habs, __habs2, __builtin_fabsf(a))
__GRIDSAN_TERNARY(__hfma, __hfma2, (a * b) + c)
__GRIDSAN_TERNARY(__hfma_sat, __hfma2_sat, __GRIDSAN_SATURATED((a * b) + c))
__GRIDSAN_TERNARY(__hfma_relu, __hfma2_relu,
                  __GRIDSAN_OR_NAN(__builtin_fmax((a * b) + c, 0), __builtin_isnan((a * b) + c)))

#define __GRIDSAN_COMPARISON(name, result)                                                 \
  __GRIDSAN_BINARY(bool, __h##name, __h##name##2, result)                                  \
  static __GRIDSAN_ANYWHERE unsigned __h##name##2_mask(__GRIDSAN_TWO a, __GRIDSAN_TWO b) { \
    return __h##name(a.x, b.x) * 0xffffU + __h##name(a.y, b.y) * 0xffff0000U;              \
  }                                                                                        \
  static __GRIDSAN_ANYWHERE bool __hb##name##2(__GRIDSAN_TWO a, __GRIDSAN_TWO b) {         \
    return __h##name##2_mask(a, b) == ~0U;                                                 \
  }

// The forms that end in `u` also hold where an operand is NaN.
__GRIDSAN_COMPARISON(eq, a == b)
__GRIDSAN_COMPARISON(ne, __builtin_islessgreater(a, b))
__GRIDSAN_COMPARISON(lt, a < b)
__GRIDSAN_COMPARISON(le, a <= b)
__GRIDSAN_COMPARISON(gt, a > b)
__GRIDSAN_COMPARISON(ge, a >= b)
__GRIDSAN_COMPARISON(equ, !__builtin_islessgreater(a, b))
__GRIDSAN_COMPARISON(neu, a != b)
__GRIDSAN_COMPARISON(ltu, !(a >= b))
__GRIDSAN_COMPARISON(leu, !(a > b))
__GRIDSAN_COMPARISON(gtu, !(a <= b))
__GRIDSAN_COMPARISON(geu, !(a < b))

static __GRIDSAN_ANYWHERE bool __hisnan(__GRIDSAN_ONE a) { return __hneu(a, a); }
static __GRIDSAN_ANYWHERE __GRIDSAN_TWO __hisnan2(__GRIDSAN_TWO a) { return __hneu2(a, a); }
static __GRIDSAN_ANYWHERE int __hisinf(__GRIDSAN_ONE a) { return __heq(a, HUGE_VALF) - __heq(a, -HUGE_VALF); }

#define __GRIDSAN_OPERATOR(T, op, name)                                           \
  __GRIDSAN_ANYWHERE T operator op(const T& a, const T& b) { return name(a, b); } \
  __GRIDSAN_ANYWHERE T& operator op## = (T & a, const T& b) { return a = name(a, b); }
#define __GRIDSAN_STEP(T, op, name, one)                               \
  __GRIDSAN_ANYWHERE T& operator op(T& a) { return a = name(a, one); } \
  __GRIDSAN_ANYWHERE T operator op(T& a, int) {                        \
    const T before = a;                                                \
    op a;                                                              \
    return before;                                                     \
  }
#define __GRIDSAN_RELATION(T, op, name) \
  __GRIDSAN_ANYWHERE bool operator op(const T& a, const T& b) { return name(a, b); }
#define __GRIDSAN_OPERATORS(T, compare, suffix, divide, one) \
  __GRIDSAN_OPERATOR(T, +, __hadd##suffix)                   \
  __GRIDSAN_OPERATOR(T, -, __hsub##suffix)                   \
  __GRIDSAN_OPERATOR(T, *, __hmul##suffix)                   \
  __GRIDSAN_OPERATOR(T, /, divide)                           \
  __GRIDSAN_STEP(T, ++, __hadd##suffix, one)                 \
  __GRIDSAN_STEP(T, --, __hsub##suffix, one)                 \
  __GRIDSAN_RELATION(T, ==, compare##eq##suffix)             \
  __GRIDSAN_RELATION(T, !=, compare##neu##suffix)            \
  __GRIDSAN_RELATION(T, <, compare##lt##suffix)              \
  __GRIDSAN_RELATION(T, <=, compare##le##suffix)             \
  __GRIDSAN_RELATION(T, >, compare##gt##suffix)              \
  __GRIDSAN_RELATION(T, >=, compare##ge##suffix)             \
  __GRIDSAN_ANYWHERE T operator+(const T& a) { return a; }   \
  __GRIDSAN_ANYWHERE T operator-(const T& a) { return __hneg##suffix(a); }

#ifdef __GRIDSAN_OPERATORS_FOR_ONE
__GRIDSAN_OPERATORS(__GRIDSAN_ONE, __h, , __hdiv, __GRIDSAN_ONE(1.0F))
#endif
#ifdef __GRIDSAN_OPERATORS_FOR_TWO
__GRIDSAN_OPERATORS(__GRIDSAN_TWO, __hb, 2, __h2div, __GRIDSAN_TWO(1.0F, 1.0F))
#endif

#undef __GRIDSAN_OPERATORS
#undef __GRIDSAN_RELATION
#undef __GRIDSAN_STEP
#undef __GRIDSAN_OPERATOR
#undef __GRIDSAN_COMPARISON
#undef __GRIDSAN_ARITHMETIC
#undef __GRIDSAN_OR_NAN
#undef __GRIDSAN_SATURATED
#undef __GRIDSAN_TERNARY
#undef __GRIDSAN_BINARY
#undef __GRIDSAN_UNARY
