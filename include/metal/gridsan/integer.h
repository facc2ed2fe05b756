// The functions of integers alone. Those that take floats too are in math.h.
#pragma once

#include "math.h"

__GRIDSAN_DECLARE_BUILTIN(clz)
__GRIDSAN_DECLARE_BUILTIN(ctz)
__GRIDSAN_DECLARE_BUILTIN(hadd)
__GRIDSAN_DECLARE_BUILTIN(mad_sat)
__GRIDSAN_DECLARE_BUILTIN(mul_hi)
__GRIDSAN_DECLARE_BUILTIN(rhadd)

namespace metal {

#define INTEGER(name, arity, ...) __GRIDSAN_INTEGER_FUNCTION(__gridsan::Same, name, arity, __VA_ARGS__)
INTEGER(clz, 1, __GRIDSAN_BUILTIN(clz, 1))
INTEGER(ctz, 1, __GRIDSAN_BUILTIN(ctz, 1))
INTEGER(popcount, 1, __GRIDSAN_ELEMENTWISE(popcount, 1))
INTEGER(reverse_bits, 1, __GRIDSAN_ELEMENTWISE(bitreverse, 1))
INTEGER(addsat, 2, __GRIDSAN_ELEMENTWISE(add_sat, 2))
INTEGER(subsat, 2, __GRIDSAN_ELEMENTWISE(sub_sat, 2))
INTEGER(hadd, 2, __GRIDSAN_BUILTIN(hadd, 2))
INTEGER(rhadd, 2, __GRIDSAN_BUILTIN(rhadd, 2))
INTEGER(mulhi, 2, __GRIDSAN_BUILTIN(mul_hi, 2))
INTEGER(mul24, 2, x* y)
INTEGER(rotate, 2, __builtin_elementwise_fshl(__gridsan::native(x), __GRIDSAN_ARGUMENTS_2(__gridsan::native)))
INTEGER(mad24, 3, x* y + z)
INTEGER(madhi, 3, mulhi(x, y) + z)
INTEGER(madsat, 3, __GRIDSAN_BUILTIN(mad_sat, 3))
#undef INTEGER
__GRIDSAN_INTEGER_FUNCTION(make_unsigned_t, absdiff, 2, max(x, y) - min(x, y))

/// Extends the sign of a signed field.
template <class A, class V = __gridsan::AsInteger<__gridsan::Common<A>>>
constexpr V extract_bits(A x, uint offset, uint bits) {
  constexpr uint width = 8 * sizeof(make_scalar_t<V>);
  const V at_top = V(V(x) << (width - offset - bits) % width);
  return V(at_top >> (width - bits) % width) & V(-int(bits != 0));
}

template <class A, class B, class V = __gridsan::AsInteger<__gridsan::Common<A, B>>>
constexpr V insert_bits(A base, B insert, uint offset, uint bits) {
  const V mask = V(extract_bits(~0UL, 0, bits) << offset);
  return (V(base) & ~mask) | (V(V(insert) << offset) & mask);
}

}  // namespace metal
