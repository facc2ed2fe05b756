// __nv_bfloat16 and __nv_bfloat162.
#pragma once

#include "vector_types.h"

typedef struct __align__(2) {
  unsigned short x;
} __nv_bfloat16_raw;

typedef struct __align__(4) {
  unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus

#include "cuda_fp16.h"

namespace __gridsan {

/// The upper half of a float.
struct BfloatFormat {
  static __GRIDSAN_ANYWHERE float widen(unsigned short bits) {
    return __builtin_bit_cast(float, static_cast<unsigned>(bits) << 16);
  }

  static __GRIDSAN_ANYWHERE unsigned short nearest(float value) {
    const unsigned bits = __builtin_bit_cast(unsigned, value);
    return static_cast<unsigned short>(
        choose(value != value, 0x7fffU, (bits + 0x7fff + (bits >> 16 & 1)) >> 16));
  }

  /// By way of the float that is rounded to odd, so that rounding twice does no harm.
  static __GRIDSAN_ANYWHERE unsigned short nearest(double value) {
    const float close = static_cast<float>(value);
    const unsigned truncated =
        __builtin_bit_cast(unsigned, close) - (__builtin_fabsf(close) > __builtin_fabs(value));
    return nearest(__builtin_bit_cast(float, truncated | (close != value)));
  }
};

}  // namespace __gridsan

#define __GRIDSAN_FORMAT __gridsan::BfloatFormat
#define __GRIDSAN_NAME(before, after) before##bfloat16##after
#define __GRIDSAN_TYPE(after) __nv_bfloat16##after
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __GRIDSAN_OPERATORS_FOR_ONE
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __GRIDSAN_OPERATORS_FOR_TWO
#endif
#include "gridsan/float16/family.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

static __GRIDSAN_ANYWHERE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 value) { return {value, value}; }

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif
