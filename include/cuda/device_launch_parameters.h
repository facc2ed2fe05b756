// threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

#include "vector_types.h"

#ifdef __CUDA__

#include "gridsan/intrinsics.h"

namespace __gridsan {

#define __GRIDSAN_COMPONENT(name, dimension)                         \
  __declspec(property(get = get_##name)) unsigned name;              \
  static __GRIDSAN_DEVICE unsigned get_##name() {                    \
    return static_cast<unsigned>(__gridsan_query(Query, dimension)); \
  }

/// Holds nothing: reading a component asks the engine.
template <GridsanQuery Query>
struct Coordinates {
  __GRIDSAN_COMPONENT(x, 0)
  __GRIDSAN_COMPONENT(y, 1)
  __GRIDSAN_COMPONENT(z, 2)

  __GRIDSAN_DEVICE operator uint3() const { return {get_x(), get_y(), get_z()}; }
  __GRIDSAN_DEVICE operator dim3() const { return {get_x(), get_y(), get_z()}; }
};

#undef __GRIDSAN_COMPONENT

__GRIDSAN_DEVICE unsigned thread_rank() {
  return static_cast<unsigned>(__gridsan_query(gridsan_query_local_index, 0));
}

}  // namespace __gridsan

static constexpr __device__ __gridsan::Coordinates<gridsan_query_local_id> threadIdx{};
static constexpr __device__ __gridsan::Coordinates<gridsan_query_group_id> blockIdx{};
static constexpr __device__ __gridsan::Coordinates<gridsan_query_local_size> blockDim{};
static constexpr __device__ __gridsan::Coordinates<gridsan_query_group_count> gridDim{};
static constexpr __device__ int warpSize = 32;

#endif
