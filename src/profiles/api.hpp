// What differs between the APIs, as data: the layers below the front ends read it, and name no API.
#pragma once

#include <array>
#include <string_view>

namespace gridsan {

struct ApiRules {
  std::string_view name;
  std::string_view key;  ///< In options and profiles.
  std::string_view default_device;
  /// Whether a barrier may open without the threads that have left, on a device that lets it.
  bool tolerates_exited_threads = false;
  /// Whether a read outside an image gives the border's colour, and a write there is dropped.
  bool defines_stray_texels = false;
  bool reverses_axes = false;  ///< Its last dimension is the one that counts fastest.
  /// Where an API has one call for a grid of threads and one for whole groups. The first needs a device that
  /// has short groups, whatever the sizes.
  std::string_view launches_threads;
  std::string_view launches_groups;

  // Words for diagnostics.
  /// Whether findings use the next three throughout, where they would say `thread`, `subgroup` and `group` as
  /// the options of `gridsan launch` do.
  bool renames_threads = false;
  std::string_view thread;
  std::string_view subgroup;
  std::string_view group;
  std::string_view grid;
  std::string_view image;
  std::string_view shared_memory;
  std::string_view queue;
  std::string_view barrier_for_shared;  ///< A call that orders shared memory.
  std::string_view barrier_for_global;
  std::string_view barrier_for_images;
  std::string_view atomic_example;
  std::string_view wide_id_type;           ///< A type that any thread id fits.
  std::string_view asks_for_short_groups;  ///< What a program must do for the last group to be short.
  std::string_view asks_for_more_shared;   ///< How a kernel opts in to more; empty if it cannot.
  std::string_view host_event = "event";   ///< What holds commands back until the host ends it.
  std::string_view ends_host_event = "set the event's status before this wait, or from another thread";
  /// Where queues run in order, why two commands of one can race all the same, and the fix. Otherwise empty.
  std::string_view unordered_in_queue;
  std::string_view orders_in_queue;
  /// Where a kernel chooses what an access outside an image does, what it has chosen if that is a finding,
  /// and the other choices. Otherwise empty.
  std::string_view stray_texel_mode;
  std::string_view other_texel_modes;
};

inline constexpr ApiRules opencl_rules{
    .name = "OpenCL",
    .key = "opencl",
    .default_device = "generic-cl30",
    .thread = "work-item",
    .subgroup = "sub-group",
    .group = "work-group",
    .grid = "NDRange",
    .image = "image",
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
    .key = "cuda",
    .default_device = "a100",
    .tolerates_exited_threads = true,
    .thread = "thread",
    .subgroup = "warp",
    .group = "block",
    .grid = "grid",
    .image = "array",
    .shared_memory = "shared memory",
    .queue = "stream",
    .barrier_for_shared = "__syncthreads()",
    .barrier_for_global = "__syncthreads()",
    .barrier_for_images = "__syncthreads()",
    .atomic_example = "atomicAdd",
    .wide_id_type = "size_t",
    .asks_for_more_shared = "raise cudaFuncAttributeMaxDynamicSharedMemorySize with cudaFuncSetAttribute",
    .stray_texel_mode = "cudaBoundaryModeTrap",
    .other_texel_modes = "cudaBoundaryModeClamp or cudaBoundaryModeZero",
};

inline constexpr ApiRules metal_rules{
    .name = "Metal",
    .key = "metal",
    .default_device = "apple-m1",
    .tolerates_exited_threads = true,
    .defines_stray_texels = true,
    .launches_threads = "dispatchThreads",
    .launches_groups = "dispatchThreadgroups",
    .thread = "thread",
    .subgroup = "SIMD-group",
    .group = "threadgroup",
    .grid = "grid",
    .image = "texture",
    .shared_memory = "threadgroup memory",
    .queue = "command queue",
    .barrier_for_shared = "threadgroup_barrier(mem_flags::mem_threadgroup)",
    .barrier_for_global = "threadgroup_barrier(mem_flags::mem_device)",
    .barrier_for_images = "threadgroup_barrier(mem_flags::mem_texture)",
    .atomic_example = "atomic_fetch_add_explicit",
    .wide_id_type = "uint",
    .unordered_in_queue = "the dispatches are in one concurrent encoder, with no memory barrier between them",
    .orders_in_queue = "call `memoryBarrierWithScope:` between the two, or use a serial encoder",
};

inline constexpr ApiRules sycl_rules{
    .name = "SYCL",
    .key = "sycl",
    .default_device = "generic-cl30",
    .reverses_axes = true,
    .renames_threads = true,
    .thread = "work-item",
    .subgroup = "sub-group",
    .group = "work-group",
    .grid = "nd_range",
    .image = "image",
    .shared_memory = "local memory",
    .queue = "queue",
    .barrier_for_shared = "group_barrier(group)",
    .barrier_for_global = "group_barrier(group)",
    .barrier_for_images = "group_barrier(group)",
    .atomic_example = "atomic_ref::fetch_add",
    .wide_id_type = "size_t",
    .host_event = "host accessor",
    .ends_host_event = "end the host accessor's scope before this wait",
};

/// Each library has its own copy of these, so compare their keys and not their addresses.
inline constexpr std::array all_apis{&opencl_rules, &cuda_rules, &metal_rules, &sycl_rules};

}  // namespace gridsan
