// __half and __half2.
#pragma once

#include "vector_types.h"

typedef struct __align__(2) {
  unsigned short x;
} __half_raw;

typedef struct __align__(4) {
  unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus

#include "gridsan/float16/rounding.h"

namespace __gridsan {

struct HalfFormat {
  static __GRIDSAN_ANYWHERE float widen(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }

  template <class Wide>
  static __GRIDSAN_ANYWHERE unsigned short nearest(Wide value) {
    return choose<unsigned short>(value != value, 0x7fff,
                                  __builtin_bit_cast(unsigned short, static_cast<_Float16>(value)));
  }
};

}  // namespace __gridsan

#define __GRIDSAN_FORMAT __gridsan::HalfFormat
#define __GRIDSAN_NAME(before, after) before##half##after
#define __GRIDSAN_TYPE(after) __half##after
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __GRIDSAN_OPERATORS_FOR_ONE
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __GRIDSAN_OPERATORS_FOR_TWO
#endif
#include "gridsan/float16/family.h"

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

static __GRIDSAN_ANYWHERE __half2 __half2half2(__half value) { return {value, value}; }

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#endif
