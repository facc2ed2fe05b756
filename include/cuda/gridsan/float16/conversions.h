// Part of family.h: conversions, and moving the halves of a pair.

#define __GRIDSAN_CONVERT(Result, before, after, parameters, ...) \
  static __GRIDSAN_ANYWHERE Result __GRIDSAN_NAME(before, after) parameters { return __VA_ARGS__; }

__GRIDSAN_CONVERT(unsigned short, __, _as_ushort, (__GRIDSAN_ONE value), value.__x)
__GRIDSAN_CONVERT(short, __, _as_short, (__GRIDSAN_ONE value), static_cast<short>(value.__x))
__GRIDSAN_CONVERT(__GRIDSAN_ONE, __ushort_as_, , (unsigned short bits), __GRIDSAN_ONE::__Raw{bits})
__GRIDSAN_CONVERT(__GRIDSAN_ONE, __short_as_, , (short bits),
                  __GRIDSAN_ONE::__Raw{static_cast<unsigned short>(bits)})

__GRIDSAN_CONVERT(float, __, 2float, (__GRIDSAN_ONE value), value)
__GRIDSAN_CONVERT(__GRIDSAN_ONE, __float2, , (float value), value)
__GRIDSAN_CONVERT(__GRIDSAN_ONE, __double2, , (double value), value)
__GRIDSAN_CONVERT(float2, __, 22float2, (__GRIDSAN_TWO pair), {pair.x, pair.y})
__GRIDSAN_CONVERT(__GRIDSAN_TWO, __float2, 2_rn, (float value), {value, value})
__GRIDSAN_CONVERT(__GRIDSAN_TWO, __floats2, 2_rn, (float low, float high), {low, high})
__GRIDSAN_CONVERT(__GRIDSAN_TWO, __float22, 2_rn, (float2 pair), {pair.x, pair.y})

__GRIDSAN_CONVERT(__GRIDSAN_ONE, __low2, , (__GRIDSAN_TWO pair), pair.x)
__GRIDSAN_CONVERT(__GRIDSAN_ONE, __high2, , (__GRIDSAN_TWO pair), pair.y)
__GRIDSAN_CONVERT(__GRIDSAN_TWO, __low2, 2, (__GRIDSAN_TWO pair), {pair.x, pair.x})
__GRIDSAN_CONVERT(__GRIDSAN_TWO, __high2, 2, (__GRIDSAN_TWO pair), {pair.y, pair.y})
__GRIDSAN_CONVERT(__GRIDSAN_TWO, __lows2, 2, (__GRIDSAN_TWO a, __GRIDSAN_TWO b), {a.x, b.x})
__GRIDSAN_CONVERT(__GRIDSAN_TWO, __highs2, 2, (__GRIDSAN_TWO a, __GRIDSAN_TWO b), {a.y, b.y})
__GRIDSAN_CONVERT(__GRIDSAN_TWO, __halves2, 2, (__GRIDSAN_ONE low, __GRIDSAN_ONE high), {low, high})
__GRIDSAN_CONVERT(__GRIDSAN_TWO, make_, 2, (__GRIDSAN_ONE low, __GRIDSAN_ONE high), {low, high})

static __GRIDSAN_ANYWHERE float __low2float(__GRIDSAN_TWO pair) { return pair.x; }
static __GRIDSAN_ANYWHERE float __high2float(__GRIDSAN_TWO pair) { return pair.y; }
static __GRIDSAN_ANYWHERE __GRIDSAN_TWO __lowhigh2highlow(__GRIDSAN_TWO pair) { return {pair.y, pair.x}; }

#define __GRIDSAN_ROUND_FROM(T, name, mode)                                                              \
  __GRIDSAN_CONVERT(__GRIDSAN_ONE, __##name##2, _##mode, (T value),                                      \
                    __GRIDSAN_ONE::__Raw{__gridsan::narrow<__GRIDSAN_FORMAT, __gridsan::Rounding::mode>( \
                        static_cast<double>(value))})
#define __GRIDSAN_ROUND_BOTH_WAYS(T, name, mode)                    \
  __GRIDSAN_ROUND_FROM(T, name, mode)                               \
  __GRIDSAN_CONVERT(T, __, 2##name##_##mode, (__GRIDSAN_ONE value), \
                    __gridsan::to_integer<T, __gridsan::Rounding::mode>(value))
#define __GRIDSAN_ROUNDINGS(mode)                         \
  __GRIDSAN_ROUND_FROM(float, float, mode)                \
  __GRIDSAN_ROUND_BOTH_WAYS(short, short, mode)           \
  __GRIDSAN_ROUND_BOTH_WAYS(unsigned short, ushort, mode) \
  __GRIDSAN_ROUND_BOTH_WAYS(int, int, mode)               \
  __GRIDSAN_ROUND_BOTH_WAYS(unsigned, uint, mode)         \
  __GRIDSAN_ROUND_BOTH_WAYS(long long, ll, mode)          \
  __GRIDSAN_ROUND_BOTH_WAYS(unsigned long long, ull, mode)
__GRIDSAN_ROUNDINGS(rn)
__GRIDSAN_ROUNDINGS(rz)
__GRIDSAN_ROUNDINGS(rd)
__GRIDSAN_ROUNDINGS(ru)

#undef __GRIDSAN_ROUNDINGS
#undef __GRIDSAN_ROUND_BOTH_WAYS
#undef __GRIDSAN_ROUND_FROM
#undef __GRIDSAN_CONVERT
