// Part of family.h: the two types.

struct __align__(2) __GRIDSAN_ONE {
  using __Raw = __GRIDSAN_TYPE(_raw);

  __GRIDSAN_ONE() = default;
  __GRIDSAN_ANYWHERE constexpr __GRIDSAN_ONE(const __Raw& raw) : __x(raw.x) {}
  __GRIDSAN_ANYWHERE __GRIDSAN_ONE(float value) : __x(__GRIDSAN_FORMAT::nearest(value)) {}
  __GRIDSAN_ANYWHERE __GRIDSAN_ONE(double value) : __x(__GRIDSAN_FORMAT::nearest(value)) {}
#define __GRIDSAN_FROM(T) \
  __GRIDSAN_ANYWHERE __GRIDSAN_ONE(T value) : __GRIDSAN_ONE(static_cast<double>(value)) {}
  __GRIDSAN_FROM(int)
  __GRIDSAN_FROM(unsigned)
  __GRIDSAN_FROM(long)
  __GRIDSAN_FROM(unsigned long)
  __GRIDSAN_FROM(long long)
  __GRIDSAN_FROM(unsigned long long)
#undef __GRIDSAN_FROM

  __GRIDSAN_ANYWHERE operator float() const { return __GRIDSAN_FORMAT::widen(__x); }
  __GRIDSAN_ANYWHERE operator __Raw() const { return {__x}; }

  unsigned short __x;
};

struct __align__(4) __GRIDSAN_TWO {
  using __Raw = __GRIDSAN_TYPE(2_raw);

  __GRIDSAN_TWO() = default;
  __GRIDSAN_ANYWHERE constexpr __GRIDSAN_TWO(const __GRIDSAN_ONE& low, const __GRIDSAN_ONE& high)
      : x(low), y(high) {}
  __GRIDSAN_ANYWHERE constexpr __GRIDSAN_TWO(const __Raw& raw)
      : x(__GRIDSAN_ONE::__Raw{raw.x}), y(__GRIDSAN_ONE::__Raw{raw.y}) {}

  __GRIDSAN_ANYWHERE operator __Raw() const { return {x.__x, y.__x}; }

  __GRIDSAN_ONE x, y;
};
