// The geometric functions, which take vectors only: programs define their own for scalars.
#pragma once

#include "relational.h"

namespace metal {

#define GEOMETRIC(Result, name, arity, ...)                            \
  __GRIDSAN_VECTOR_OVERLOAD(is_real, Result, name, arity, __VA_ARGS__) \
  __GRIDSAN_MIXED_OVERLOAD(AsRealVector, Result, name, arity)

// Lengths are computed as floats, as the square of a half soon overflows.
GEOMETRIC(make_scalar_t, dot, 2, __gridsan::EachOf<N>::sum(x.__lanes* y.__lanes))
GEOMETRIC(make_scalar_t, length_squared, 1, dot(x, x))
GEOMETRIC(make_scalar_t, length, 1, sqrt(length_squared(vec<float, N>(x))))
GEOMETRIC(make_scalar_t, distance_squared, 2, length_squared(x - y))
GEOMETRIC(make_scalar_t, distance, 2, length(x - y))
GEOMETRIC(__gridsan::Same, normalize, 1, vec<float, N>(x) / length(vec<float, N>(x)))
GEOMETRIC(__gridsan::Same, cross, 2, x.yzx* y.zxy - x.zxy * y.yzx)
GEOMETRIC(__gridsan::Same, faceforward, 3, x* T(2 * int(dot(z, y) < 0) - 1))
GEOMETRIC(__gridsan::Same, reflect, 2, x - 2 * dot(y, x) * y)
#undef GEOMETRIC

template <class A, class B, class V = __gridsan::AsRealVector<__gridsan::Common<A, B>>>
constexpr V refract(A incident, B normal, make_scalar_t<V> eta) {
  const auto cosine = dot(V(normal), V(incident));
  const auto square = 1 - eta * eta * (1 - cosine * cosine);
  return select(eta * V(incident) - (eta * cosine + sqrt(square)) * V(normal), V(0), square < 0);
}

namespace precise {
using metal::distance, metal::length, metal::normalize;
}  // namespace precise

namespace fast {
using metal::distance, metal::length, metal::normalize;
}  // namespace fast

}  // namespace metal
