// CUDA's qualifiers. Outside a CUDA source file they mean nothing, so plain C and C++ can share headers.
#pragma once

#ifdef __CUDA__

#ifndef __CUDACC__
#define __CUDACC__
#endif
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#endif

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
// Clang ignores its own attribute for this.
#define __managed__ __attribute__((device, annotate("gridsan.managed")))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// What these headers define has no source lines of its own, so a finding points at the user's call.
#define __GRIDSAN_INLINE inline __attribute__((always_inline, nodebug))

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)

#define __GRIDSAN_INLINE __inline__

#endif

#define __GRIDSAN_DEVICE __device__ __GRIDSAN_INLINE
#define __GRIDSAN_ANYWHERE __host__ __device__ __GRIDSAN_INLINE
// For what some toolkits or devices lack, and programs therefore define. A function wins over a template.
#define __GRIDSAN_REPLACEABLE \
  template <class = void>     \
  __GRIDSAN_DEVICE

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __maxnreg__(registers)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__

#define CUDARTAPI
#define CUDART_CB
