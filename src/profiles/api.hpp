// What differs between the APIs, as data: the layers below the front ends read it, and name no API.
#pragma once

#include <string_view>

namespace gridsan {

struct ApiRules {
  std::string_view name;
  std::string_view default_device;
  /// Whether a barrier may open without the threads that have left, on a device that lets it.
  bool tolerates_exited_threads = false;

  // Words for diagnostics.
  std::string_view shared_memory;
  std::string_view queue;
  std::string_view barrier_for_shared;  ///< A call that orders shared memory.
  std::string_view barrier_for_global;
  std::string_view barrier_for_images;
  std::string_view atomic_example;
  std::string_view wide_id_type;           ///< A type that any thread id fits.
  std::string_view asks_for_short_groups;  ///< What a program must do for the last group to be short.
  std::string_view asks_for_more_shared;   ///< How a kernel opts in to more; empty if it cannot.
};

inline constexpr ApiRules opencl_rules{
    .name = "OpenCL",
    .default_device = "generic-cl30",
    .shared_memory = "local memory",
    .queue = "queue",
    .barrier_for_shared = "barrier(CLK_LOCAL_MEM_FENCE)",
    .barrier_for_global = "barrier(CLK_GLOBAL_MEM_FENCE)",
    .barrier_for_images = "work_group_barrier(CLK_IMAGE_MEM_FENCE)",
    .atomic_example = "atomic_add",
    .wide_id_type = "size_t",
    .asks_for_short_groups = "build with -cl-std=CL2.0 or later, and without -cl-uniform-work-group-size",
};

inline constexpr ApiRules cuda_rules{
    .name = "CUDA",
    .default_device = "a100",
    .tolerates_exited_threads = true,
    .shared_memory = "shared memory",
    .queue = "stream",
    .barrier_for_shared = "__syncthreads()",
    .barrier_for_global = "__syncthreads()",
    .barrier_for_images = "__syncthreads()",
    .atomic_example = "atomicAdd",
    .wide_id_type = "size_t",
    .asks_for_more_shared = "raise cudaFuncAttributeMaxDynamicSharedMemorySize with cudaFuncSetAttribute",
};

}  // namespace gridsan
