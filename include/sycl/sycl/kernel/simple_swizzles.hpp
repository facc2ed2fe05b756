// Swizzles by name, such as `wzyx()`. SYCL has a program ask for them by defining SYCL_SIMPLE_SWIZZLES, but
// these headers are precompiled, so they are always there.
#pragma once

#include "swizzle.hpp"

namespace sycl::detail {

#define __GRIDSAN_NAME(name, ...)                               \
  auto name() { return this->template swizzle<__VA_ARGS__>(); } \
  auto name() const { return this->template swizzle<__VA_ARGS__>(); }

// Each adds a letter to the name, once for each of the alphabet `i, j, k, l`.
#define __GRIDSAN_FOURTH(i, j, k, l, name, ...) \
  __GRIDSAN_NAME(name, __VA_ARGS__)             \
  __GRIDSAN_NAME(name##i, __VA_ARGS__, 0)       \
  __GRIDSAN_NAME(name##j, __VA_ARGS__, 1)       \
  __GRIDSAN_NAME(name##k, __VA_ARGS__, 2) __GRIDSAN_NAME(name##l, __VA_ARGS__, 3)
#define __GRIDSAN_THIRD(i, j, k, l, name, ...)          \
  __GRIDSAN_NAME(name, __VA_ARGS__)                     \
  __GRIDSAN_FOURTH(i, j, k, l, name##i, __VA_ARGS__, 0) \
  __GRIDSAN_FOURTH(i, j, k, l, name##j, __VA_ARGS__, 1) \
  __GRIDSAN_FOURTH(i, j, k, l, name##k, __VA_ARGS__, 2) \
  __GRIDSAN_FOURTH(i, j, k, l, name##l, __VA_ARGS__, 3)
#define __GRIDSAN_SECOND(i, j, k, l, name, first) \
  __GRIDSAN_THIRD(i, j, k, l, name##i, first, 0)  \
  __GRIDSAN_THIRD(i, j, k, l, name##j, first, 1)  \
  __GRIDSAN_THIRD(i, j, k, l, name##k, first, 2) __GRIDSAN_THIRD(i, j, k, l, name##l, first, 3)
#define __GRIDSAN_NAMES(i, j, k, l)  \
  __GRIDSAN_SECOND(i, j, k, l, i, 0) \
  __GRIDSAN_SECOND(i, j, k, l, j, 1) __GRIDSAN_SECOND(i, j, k, l, k, 2) __GRIDSAN_SECOND(i, j, k, l, l, 3)

template <class Self, class T, int N>
class PositionSwizzles : public VectorMembers<Self, T, N> {
 public:
  __GRIDSAN_NAMES(x, y, z, w)
};

template <class Self, class T>
class ColourSwizzles : public PositionSwizzles<Self, T, 4> {
 public:
  __GRIDSAN_NAMES(r, g, b, a)
};

#undef __GRIDSAN_NAMES
#undef __GRIDSAN_SECOND
#undef __GRIDSAN_THIRD
#undef __GRIDSAN_FOURTH
#undef __GRIDSAN_NAME

template <class Self, class T, int N>
using VectorBase =
    std::conditional_t<N == 4, ColourSwizzles<Self, T>,
                       std::conditional_t<(N < 4), PositionSwizzles<Self, T, N>, VectorMembers<Self, T, N>>>;

}  // namespace sycl::detail
