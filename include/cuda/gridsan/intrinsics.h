// The engine's intrinsics as CUDA sees them (device/intrinsics.h says what each does), and how values
// travel through them.
#pragma once

#include "../host_defines.h"
#include "operands.h"

namespace __gridsan {
using Bits = unsigned long;
using Words = unsigned __attribute__((ext_vector_type(4)));
}  // namespace __gridsan

extern "C" {
__device__ unsigned long __gridsan_query(int what, unsigned dimension);
__device__ int __gridsan_space(const void* pointer);
__device__ unsigned __gridsan_shared_address(const void* pointer);
__device__ void* __gridsan_shared_pointer(unsigned address);
__device__ void __gridsan_barrier(int team, int fenced, int scope);
__device__ void __gridsan_fence(int fenced, int order, int scope);
__device__ __gridsan::Bits __gridsan_atomic(void* address, int op, int type, __gridsan::Bits value,
                                            __gridsan::Bits expected, int order, int failure_order,
                                            int scope);
__device__ __gridsan::Bits __gridsan_collective(int team, int what, int op, int type, __gridsan::Bits value,
                                                unsigned operand);
__device__ void __gridsan_lane_mask(unsigned long mask);
__device__ __gridsan::Words __gridsan_image_read(void* image, unsigned sampler, __gridsan::Words coordinates,
                                                 int coordinate_type, int type);
__device__ void __gridsan_image_write(void* image, __gridsan::Words coordinates, __gridsan::Words texel,
                                      int type);
__device__ int __gridsan_image_query(void* image, int what);
__device__ void __gridsan_assertion_failed(const char* condition);
}

namespace __gridsan {

enum { all_memory = gridsan_fence_shared | gridsan_fence_global | gridsan_fence_image };

/// The GridsanType of a scalar, and the unsigned integer of its size.
template <class Value>
struct Scalar;

#define __GRIDSAN_SCALAR(T, name, U)     \
  template <>                            \
  struct Scalar<T> {                     \
    enum { type = gridsan_type_##name }; \
    using Unsigned = U;                  \
  };
__GRIDSAN_SCALAR(unsigned char, u8, unsigned char)
__GRIDSAN_SCALAR(unsigned short, u16, unsigned short)
__GRIDSAN_SCALAR(int, i32, unsigned)
__GRIDSAN_SCALAR(unsigned, u32, unsigned)
__GRIDSAN_SCALAR(long, i64, Bits)
__GRIDSAN_SCALAR(unsigned long, u64, Bits)
__GRIDSAN_SCALAR(long long, i64, Bits)
__GRIDSAN_SCALAR(unsigned long long, u64, Bits)
__GRIDSAN_SCALAR(_Float16, f16, unsigned short)
__GRIDSAN_SCALAR(float, f32, unsigned)
__GRIDSAN_SCALAR(double, f64, Bits)
#undef __GRIDSAN_SCALAR

template <class Value>
__GRIDSAN_DEVICE Bits to_bits(Value value) {
  return __builtin_bit_cast(typename Scalar<Value>::Unsigned, value);
}

template <class Value>
__GRIDSAN_DEVICE Value from_bits(Bits bits) {
  return __builtin_bit_cast(Value, static_cast<typename Scalar<Value>::Unsigned>(bits));
}

}  // namespace __gridsan
