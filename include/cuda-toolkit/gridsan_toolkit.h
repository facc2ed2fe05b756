// Comes before a CUDA source file that is compiled with an installed toolkit's headers. Clang's own wrapper
// makes those usable. This adds what nvcc has and the wrapper lacks, and puts gridsan's own functions in
// place of those that depend on how a GPU lays out textures or shared memory.
#pragma once
#pragma clang system_header

// Makes cooperative groups clear the barriers of large tiles, which they otherwise leave to the driver.
#define _CG_USER_PROVIDED_SHARED_MEMORY

// The wrapper brings these in only after the DPX functions, which would call the signed ones instead.
static inline __attribute__((device)) unsigned min(unsigned, unsigned);
static inline __attribute__((device)) unsigned max(unsigned, unsigned);

#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__
#define __TEXTURE_INDIRECT_FUNCTIONS_H__
#define __SURFACE_INDIRECT_FUNCTIONS_H__
#include <__clang_cuda_runtime_wrapper.h>

#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif

// These also define the qualifiers anew, which makes __managed__ work.
#include "../cuda/gridsan/cache_hints.h"
#include "../cuda/gridsan/ordered_atomics.h"
#include "../cuda/gridsan/relocatable.h"
#include "../cuda/gridsan/surfaces.h"
#include "../cuda/gridsan/textures.h"

__GRIDSAN_DEVICE size_t __gridsan_generic_to_shared(const void* pointer) {
  return __gridsan_shared_address(pointer);
}
#define __cvta_generic_to_shared __gridsan_generic_to_shared
#define __cvta_shared_to_generic __gridsan_shared_pointer
#define __nvvm_get_smem_pointer __gridsan_shared_address

// The wrapper declares these for the device alone.
template <class Left, class Right, class Common = decltype(true ? +Left() : +Right())>
__host__ inline Common min(Left left, Right right) {
  return Common(right) < Common(left) || left != left ? right : left;
}

template <class Left, class Right, class Common = decltype(true ? +Left() : +Right())>
__host__ inline Common max(Left left, Right right) {
  return Common(right) > Common(left) || left != left ? right : left;
}
