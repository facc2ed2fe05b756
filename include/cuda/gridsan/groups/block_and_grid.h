// thread_group, thread_block and grid_group.
#pragma once

#include "../atomics.h"
#include "../warp.h"

namespace __gridsan {

__GRIDSAN_DEVICE unsigned block_threads() { return blockDim.x * blockDim.y * blockDim.z; }
__GRIDSAN_DEVICE unsigned long long grid_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
__GRIDSAN_DEVICE unsigned long long block_rank() {
  return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
__GRIDSAN_DEVICE unsigned lower_lanes() { return (1U << lane()) - 1; }

/// Unlike __syncthreads, it may be met from different places.
__GRIDSAN_DEVICE void sync_block() {
  __gridsan_barrier(gridsan_team_group_anywhere, all_memory, gridsan_scope_group);
}

/// A barrier for `members` threads, one of which `leads`. In each round they add 2^31 between them, so the
/// top bit of `counter` flips when the last arrives, and the other bits are zero again.
template <int Scope>
__GRIDSAN_DEVICE void meet_at(unsigned* counter, unsigned members, bool leads) {
  const unsigned flip = 1U << 31;
  __gridsan_fence(all_memory, gridsan_order_acq_rel, Scope);
  const unsigned before = atomic<gridsan_op_add, Scope>(counter, leads ? flip - (members - 1) : 1);
  while (((atomic<gridsan_op_load, Scope>(counter, 0U) ^ before) & flip) == 0) {
  }
  __gridsan_fence(all_memory, gridsan_order_acq_rel, Scope);
}

__GRIDSAN_DEVICE bool may_sync_grid() { return __gridsan_query(gridsan_query_may_sync_grid, 0) != 0; }

__GRIDSAN_DEVICE void sync_grid() {
  static __device__ unsigned grid_barrier;
  if (!may_sync_grid()) __gridsan_assertion_failed("the grid was launched by cudaLaunchCooperativeKernel");
  sync_block();
  if (thread_rank() == 0)
    meet_at<gridsan_scope_device>(&grid_barrier, static_cast<unsigned>(grid_blocks()), block_rank() == 0);
  sync_block();
}

}  // namespace __gridsan

namespace cooperative_groups {

/// Any group. The classes derived from it hide its methods by ones that need not ask which kind it is.
class thread_group {
 public:
  __GRIDSAN_DEVICE unsigned long long num_threads() const {
    if (kind_ == Kind::lanes) return __builtin_popcount(mask_);
    return (kind_ == Kind::grid ? __gridsan::grid_blocks() : 1) * __gridsan::block_threads();
  }
  __GRIDSAN_DEVICE unsigned long long size() const { return num_threads(); }

  __GRIDSAN_DEVICE unsigned long long thread_rank() const {
    if (kind_ == Kind::lanes) return __builtin_popcount(mask_ & __gridsan::lower_lanes());
    return (kind_ == Kind::grid ? __gridsan::block_rank() : 0) * __gridsan::block_threads() +
           __gridsan::thread_rank();
  }

  __GRIDSAN_DEVICE void sync() const {
    if (kind_ == Kind::lanes) return __syncwarp(mask_);
    if (kind_ == Kind::block) return __gridsan::sync_block();
    __gridsan::sync_grid();
  }

  /// The group's members in the caller's warp.
  __GRIDSAN_DEVICE unsigned __lanes() const { return mask_; }

 protected:
  enum class Kind { lanes, block, grid };

  __GRIDSAN_DEVICE explicit thread_group(Kind kind, unsigned mask = ~0U) : kind_(kind), mask_(mask) {}

 private:
  Kind kind_;
  unsigned mask_;
};

class thread_block : public thread_group {
 public:
  static __GRIDSAN_DEVICE void sync() { __gridsan::sync_block(); }
  static __GRIDSAN_DEVICE unsigned num_threads() { return __gridsan::block_threads(); }
  static __GRIDSAN_DEVICE unsigned size() { return num_threads(); }
  static __GRIDSAN_DEVICE unsigned thread_rank() { return __gridsan::thread_rank(); }
  static __GRIDSAN_DEVICE dim3 group_index() { return blockIdx; }
  static __GRIDSAN_DEVICE dim3 thread_index() { return threadIdx; }
  static __GRIDSAN_DEVICE dim3 group_dim() { return blockDim; }
  static __GRIDSAN_DEVICE dim3 dim_threads() { return blockDim; }

 private:
  __GRIDSAN_DEVICE thread_block() : thread_group(Kind::block) {}
  friend __device__ thread_block this_thread_block();
};

__GRIDSAN_DEVICE thread_block this_thread_block() { return {}; }

class grid_group : public thread_group {
 public:
  static __GRIDSAN_DEVICE bool is_valid() { return __gridsan::may_sync_grid(); }
  static __GRIDSAN_DEVICE void sync() { __gridsan::sync_grid(); }
  static __GRIDSAN_DEVICE unsigned long long num_blocks() { return __gridsan::grid_blocks(); }
  static __GRIDSAN_DEVICE unsigned long long block_rank() { return __gridsan::block_rank(); }
  static __GRIDSAN_DEVICE unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  static __GRIDSAN_DEVICE unsigned long long size() { return num_threads(); }
  static __GRIDSAN_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __GRIDSAN_DEVICE dim3 block_index() { return blockIdx; }
  static __GRIDSAN_DEVICE dim3 group_dim() { return gridDim; }
  static __GRIDSAN_DEVICE dim3 dim_blocks() { return gridDim; }
  static __GRIDSAN_DEVICE dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static __GRIDSAN_DEVICE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

 private:
  __GRIDSAN_DEVICE grid_group() : thread_group(Kind::grid) {}
  friend __device__ grid_group this_grid();
};

__GRIDSAN_DEVICE grid_group this_grid() { return {}; }

template <class Group>
__GRIDSAN_DEVICE void sync(const Group& group) {
  group.sync();
}

template <class Group>
__GRIDSAN_DEVICE auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <class Group>
__GRIDSAN_DEVICE auto group_size(const Group& group) -> decltype(group.num_threads()) {
  return group.num_threads();
}

template <class Group, class Function, class... Arguments>
__GRIDSAN_DEVICE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

}  // namespace cooperative_groups
