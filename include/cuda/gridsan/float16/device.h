// Part of family.h: what only device code has, which is math, shuffles and atomics.

#define __GRIDSAN_MATH(name, function)                                                                     \
  __GRIDSAN_REPLACEABLE __GRIDSAN_ONE h##name(__GRIDSAN_ONE a) { return function(static_cast<float>(a)); } \
  __GRIDSAN_REPLACEABLE __GRIDSAN_TWO h2##name(__GRIDSAN_TWO a) { return {h##name(a.x), h##name(a.y)}; }
__GRIDSAN_MATH(ceil, ceilf)
__GRIDSAN_MATH(cos, cosf)
__GRIDSAN_MATH(exp, expf)
__GRIDSAN_MATH(exp10, exp10f)
__GRIDSAN_MATH(exp2, exp2f)
__GRIDSAN_MATH(floor, floorf)
__GRIDSAN_MATH(log, logf)
__GRIDSAN_MATH(log10, log10f)
__GRIDSAN_MATH(log2, log2f)
__GRIDSAN_MATH(rcp, __frcp_rn)
__GRIDSAN_MATH(rint, rintf)
__GRIDSAN_MATH(rsqrt, rsqrtf)
__GRIDSAN_MATH(sin, sinf)
__GRIDSAN_MATH(sqrt, sqrtf)
__GRIDSAN_MATH(tanh, tanhf)
__GRIDSAN_MATH(tanh_approx, tanhf)
__GRIDSAN_MATH(trunc, truncf)
#undef __GRIDSAN_MATH

#define __GRIDSAN_SHUFFLE_HALVES(name, Operand)                                                      \
  __GRIDSAN_REPLACEABLE __GRIDSAN_ONE name(unsigned mask, __GRIDSAN_ONE value, Operand operand,      \
                                           int width = 32) {                                         \
    return __GRIDSAN_ONE::__Raw{static_cast<unsigned short>(name(mask, value.__x, operand, width))}; \
  }                                                                                                  \
  __GRIDSAN_REPLACEABLE __GRIDSAN_TWO name(unsigned mask, __GRIDSAN_TWO pair, Operand operand,       \
                                           int width = 32) {                                         \
    return {name(mask, pair.x, operand, width), name(mask, pair.y, operand, width)};                 \
  }
__GRIDSAN_SHUFFLE_HALVES(__shfl_sync, int)
__GRIDSAN_SHUFFLE_HALVES(__shfl_up_sync, unsigned)
__GRIDSAN_SHUFFLE_HALVES(__shfl_down_sync, unsigned)
__GRIDSAN_SHUFFLE_HALVES(__shfl_xor_sync, int)
#undef __GRIDSAN_SHUFFLE_HALVES

__GRIDSAN_REPLACEABLE __GRIDSAN_ONE atomicAdd(__GRIDSAN_ONE* address, __GRIDSAN_ONE value) {
  return __GRIDSAN_ONE::__Raw{
      __gridsan::atomic_update<gridsan_scope_device, unsigned short, __gridsan::sum<__GRIDSAN_FORMAT>>(
          &address->__x, value.__x)};
}

/// Atomic only half by half.
__GRIDSAN_REPLACEABLE __GRIDSAN_TWO atomicAdd(__GRIDSAN_TWO* address, __GRIDSAN_TWO pair) {
  return {atomicAdd(&address->x, pair.x), atomicAdd(&address->y, pair.y)};
}
