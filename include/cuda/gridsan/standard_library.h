// What device code has of the C and C++ libraries: printf, assert, the heap, memcpy, memset and math.
//
// Clang's own headers give the math with its C++ overloads, and the intrinsics that are named after
// libdevice's or NVVM's (__popc, __fadd_rn, __threadfence, __syncthreads_count, __trap, clock). The order
// of the includes matters: a device overload must be declared before `std` takes in the name.
#pragma once

#include "../host_defines.h"

#include <__clang_cuda_math_forward_declares.h>

extern "C" {
__device__ int printf(const char* format, ...);
__device__ int vprintf(const char* format, const char* arguments);
__device__ void* malloc(__SIZE_TYPE__ bytes) __attribute__((nothrow, malloc));
__device__ void free(void* pointer) __attribute__((nothrow));
__device__ void __assertfail(const char* condition, const char* file, unsigned line, const char* function,
                             __SIZE_TYPE__ character_bytes);

/// What the C library's `assert` calls.
static __GRIDSAN_DEVICE void __assert_fail(const char* condition, const char* file, unsigned line,
                                           const char* function) {
  __assertfail(condition, file, line, function, 1);
}
}

// As with __GRIDSAN_INLINE, findings are to point at the user's call.
#pragma push_macro("__device__")
#undef __device__
#define __device__ __attribute__((device, nodebug))

#include <new>

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#pragma push_macro("CUDA_VERSION")
#undef CUDA_VERSION
#define CUDA_VERSION 13000

#include <__clang_cuda_libdevice_declares.h>

#include <__clang_cuda_device_functions.h>

#include <__clang_cuda_math.h>

#include <__clang_cuda_cmath.h>
#include <__clang_cuda_complex_builtins.h>

#pragma pop_macro("CUDA_VERSION")
#pragma pop_macro("__device__")
