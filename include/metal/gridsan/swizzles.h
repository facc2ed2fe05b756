// `v.x`, `v.zyx`, `v.rg`: properties, whose accessors touch only the lanes that they name.
//
// A swizzle that is read is a copy. Setters take no temporary, so a write through one, as in `v.zw.x = 2`,
// cannot be lost: the front end folds it into `v.z = 2`, and what it cannot fold does not compile.
#pragma once

#include "lanes.h"

namespace __metal {

/// A property finds its accessors in the type of the object, and takes its type from them. So the names need
/// not be declared again for each type of element.
template <int Width>
struct SwizzleNames;

template <class Self, class T, int Width>
struct Swizzles;

namespace lane {
enum { x, y, z, w };
}  // namespace lane

#define KEEP(...) __VA_ARGS__
#define DROP(...)

// Calls F1 to F4 with each sequence of lanes. Z and W keep or drop what needs the lane of their name.
// clang-format off
#define SEQUENCES_4(F, Z, W, a, b, c) \
  F##3(a, b, c) F##4(a, b, c, x) F##4(a, b, c, y) Z(F##4(a, b, c, z)) W(F##4(a, b, c, w))
#define SEQUENCES_3(F, Z, W, a, b)                                       \
  F##2(a, b) SEQUENCES_4(F, Z, W, a, b, x) SEQUENCES_4(F, Z, W, a, b, y) \
  Z(SEQUENCES_4(F, Z, W, a, b, z)) W(SEQUENCES_4(F, Z, W, a, b, w))
#define SEQUENCES_2(F, Z, W, a)                                 \
  F##1(a) SEQUENCES_3(F, Z, W, a, x) SEQUENCES_3(F, Z, W, a, y) \
  Z(SEQUENCES_3(F, Z, W, a, z)) W(SEQUENCES_3(F, Z, W, a, w))
#define SEQUENCES(F, Z, W) \
  SEQUENCES_2(F, Z, W, x) SEQUENCES_2(F, Z, W, y) Z(SEQUENCES_2(F, Z, W, z)) W(SEQUENCES_2(F, Z, W, w))
// clang-format on

#define COLOUR_x r
#define COLOUR_y g
#define COLOUR_z b
#define COLOUR_w a
#define JOIN(a, b, c, d) a##b##c##d
#define PROPERTY(name, lanes) __declspec(property(get = __get_##lanes, put = __set_##lanes)) int name;
#define NAMES(lanes, ...) PROPERTY(lanes, lanes) PROPERTY(JOIN(__VA_ARGS__), lanes)
#define NAME1(a) NAMES(a, COLOUR_##a, , , )
#define NAME2(a, b) NAMES(a##b, COLOUR_##a, COLOUR_##b, , )
#define NAME3(a, b, c) NAMES(a##b##c, COLOUR_##a, COLOUR_##b, COLOUR_##c, )
#define NAME4(a, b, c, d) NAMES(a##b##c##d, COLOUR_##a, COLOUR_##b, COLOUR_##c, COLOUR_##d)

#define READ(a) static_cast<const Self*>(this)->__lanes[lane::a]
#define GET1(a)                                     \
  constexpr T __get_##a() const { return READ(a); } \
  T __get_##a() const volatile { return static_cast<const volatile Self*>(this)->__lanes[lane::a]; }
#define GET(lanes, count, ...) \
  constexpr Vector<T, count, false> __get_##lanes() const { return __gridsan::Native<T, count>{__VA_ARGS__}; }
#define GET2(a, b) GET(a##b, 2, READ(a), READ(b))
#define GET3(a, b, c) GET(a##b##c, 3, READ(a), READ(b), READ(c))
#define GET4(a, b, c, d) GET(a##b##c##d, 4, READ(a), READ(b), READ(c), READ(d))

#define WRITE(a, index) static_cast<Self*>(this)->__lanes[lane::a] = value.__lanes[index];
#define SET1(a)                                                  \
  constexpr T __set_##a(T value) & {                             \
    static_cast<Self*>(this)->__lanes[lane::a] = value;          \
    return value;                                                \
  }                                                              \
  T __set_##a(T value) volatile& {                               \
    static_cast<volatile Self*>(this)->__lanes[lane::a] = value; \
    return value;                                                \
  }
#define SET(lanes, count, writes) \
  constexpr Vector<T, count, false> __set_##lanes(Vector<T, count, false> value) & { writes return value; }
#define SET2(a, b) SET(a##b, 2, WRITE(a, 0) WRITE(b, 1))
#define SET3(a, b, c) SET(a##b##c, 3, WRITE(a, 0) WRITE(b, 1) WRITE(c, 2))
#define SET4(a, b, c, d) SET(a##b##c##d, 4, WRITE(a, 0) WRITE(b, 1) WRITE(c, 2) WRITE(d, 3))

// Only a swizzle that names no lane twice can be set. These give each order of their lanes, after any others.
// clang-format off
#define ORDERS_2(F, a, b, ...) F(__VA_ARGS__ __VA_OPT__(,) a, b) F(__VA_ARGS__ __VA_OPT__(,) b, a)
#define ORDERS_3(F, a, b, c, ...)                \
  ORDERS_2(F, b, c, __VA_ARGS__ __VA_OPT__(,) a) \
  ORDERS_2(F, a, c, __VA_ARGS__ __VA_OPT__(,) b) \
  ORDERS_2(F, a, b, __VA_ARGS__ __VA_OPT__(,) c)
#define SETTERS_Y SET1(x) SET1(y) ORDERS_2(SET2, x, y)
#define SETTERS_Z SET1(z) ORDERS_2(SET2, x, z) ORDERS_2(SET2, y, z) ORDERS_3(SET3, x, y, z)
#define SETTERS_W                                                         \
  SET1(w) ORDERS_2(SET2, x, w) ORDERS_2(SET2, y, w) ORDERS_2(SET2, z, w)  \
  ORDERS_3(SET3, x, y, w) ORDERS_3(SET3, x, z, w) ORDERS_3(SET3, y, z, w) \
  ORDERS_3(SET4, y, z, w, x) ORDERS_3(SET4, x, z, w, y) ORDERS_3(SET4, x, y, w, z) ORDERS_3(SET4, x, y, z, w)
// clang-format on

#define SWIZZLES(width, names, accessors)                 \
  template <>                                             \
  struct SwizzleNames<width> {                            \
    names                                                 \
  };                                                      \
  template <class Self, class T>                          \
  struct Swizzles<Self, T, width> : SwizzleNames<width> { \
    accessors                                             \
  };
#define HALVES(low, high, evens, odds) \
  PROPERTY(lo, low) PROPERTY(hi, high) PROPERTY(even, evens) PROPERTY(odd, odds)

SWIZZLES(1, NAME1(x), GET1(x) SET1(x))
SWIZZLES(2, SEQUENCES(NAME, DROP, DROP) HALVES(x, y, x, y), SEQUENCES(GET, DROP, DROP) SETTERS_Y)
SWIZZLES(3, SEQUENCES(NAME, KEEP, DROP), SEQUENCES(GET, KEEP, DROP) SETTERS_Y SETTERS_Z)
SWIZZLES(4, SEQUENCES(NAME, KEEP, KEEP) HALVES(xy, zw, xz, yw),
         SEQUENCES(GET, KEEP, KEEP) SETTERS_Y SETTERS_Z SETTERS_W)

/// What the front end makes of the `v.zw` in `v.zw[i]`.
template <class Whole, int... Lanes>
struct Picked {
  Whole* whole;

  constexpr decltype(auto) operator[](int index) const {
    return (*whole)[__gridsan::Raw<int, sizeof...(Lanes)>{Lanes...}[index]];
  }
};

}  // namespace __metal

#undef KEEP
#undef DROP
#undef SEQUENCES_4
#undef SEQUENCES_3
#undef SEQUENCES_2
#undef SEQUENCES
#undef COLOUR_x
#undef COLOUR_y
#undef COLOUR_z
#undef COLOUR_w
#undef JOIN
#undef PROPERTY
#undef NAMES
#undef NAME1
#undef NAME2
#undef NAME3
#undef NAME4
#undef READ
#undef GET1
#undef GET
#undef GET2
#undef GET3
#undef GET4
#undef WRITE
#undef SET1
#undef SET
#undef SET2
#undef SET3
#undef SET4
#undef ORDERS_2
#undef ORDERS_3
#undef SETTERS_Y
#undef SETTERS_Z
#undef SETTERS_W
#undef SWIZZLES
#undef HALVES
