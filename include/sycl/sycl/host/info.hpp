// The descriptors that `get_info` takes. Each knows its own answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "../kernel/memory_model.hpp"
#include "../kernel/range.hpp"
#include "queue.hpp"

namespace sycl::info {

enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable
};
enum class local_mem_type { none, local, global };
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float,
};

// `it` is the object that is asked, of the class `Asked`.
#define __GRIDSAN_INFO(Name, Type, ...)                                             \
  struct Name {                                                                     \
    using return_type = Type;                                                       \
    static return_type of([[maybe_unused]] const Asked& it) { return __VA_ARGS__; } \
  };

namespace platform {
using Asked = sycl::platform;
__GRIDSAN_INFO(name, std::string, "gridsan")
__GRIDSAN_INFO(vendor, std::string, "gridsan")
__GRIDSAN_INFO(version, std::string, "SYCL 2020")
__GRIDSAN_INFO(profile, std::string, "FULL_PROFILE")
__GRIDSAN_INFO(extensions, std::vector<std::string>, sycl::device().facts().extensions)
}  // namespace platform

#define __GRIDSAN_MEMORY_MODEL                                                                \
  __GRIDSAN_INFO(atomic_memory_order_capabilities, std::vector<memory_order>,                 \
                 {memory_order::relaxed, memory_order::acquire, memory_order::release,        \
                  memory_order::acq_rel, memory_order::seq_cst})                              \
  __GRIDSAN_INFO(atomic_memory_scope_capabilities, std::vector<memory_scope>,                 \
                 {memory_scope::work_item, memory_scope::sub_group, memory_scope::work_group, \
                  memory_scope::device, memory_scope::system})                                \
  struct atomic_fence_order_capabilities : atomic_memory_order_capabilities {};               \
  struct atomic_fence_scope_capabilities : atomic_memory_scope_capabilities {};

namespace device {
using Asked = sycl::device;
__GRIDSAN_INFO(device_type, info::device_type, it.facts().type)
__GRIDSAN_INFO(name, std::string, it.facts().name)
__GRIDSAN_INFO(vendor, std::string, "gridsan")
__GRIDSAN_INFO(vendor_id, std::uint32_t, 0)
__GRIDSAN_INFO(version, std::string, "SYCL 2020")
__GRIDSAN_INFO(driver_version, std::string, "1.0")
__GRIDSAN_INFO(backend_version, std::string, "1.0")
__GRIDSAN_INFO(opencl_c_version, std::string, "")
__GRIDSAN_INFO(profile, std::string, "FULL_PROFILE")
__GRIDSAN_INFO(platform, sycl::platform, it.get_platform())
__GRIDSAN_INFO(aspects, std::vector<aspect>, it.facts().aspects)
__GRIDSAN_INFO(extensions, std::vector<std::string>, it.facts().extensions)
__GRIDSAN_INFO(is_available, bool, true)
__GRIDSAN_INFO(is_compiler_available, bool, true)
__GRIDSAN_INFO(is_linker_available, bool, true)
__GRIDSAN_INFO(is_endian_little, bool, true)
__GRIDSAN_INFO(queue_profiling, bool, true)
__GRIDSAN_INFO(profiling_timer_resolution, std::size_t, 1)
__GRIDSAN_INFO(execution_capabilities, std::vector<execution_capability>, {execution_capability::exec_kernel})
__GRIDSAN_INFO(built_in_kernels, std::vector<std::string>, {})
__GRIDSAN_INFO(built_in_kernel_ids, std::vector<kernel_id>, {})
__GRIDSAN_INFO(preferred_interop_user_sync, bool, true)

__GRIDSAN_INFO(max_compute_units, std::uint32_t, it.facts().compute_units)
__GRIDSAN_INFO(max_clock_frequency, std::uint32_t, 1000)
__GRIDSAN_INFO(max_work_item_dimensions, std::uint32_t, 3)
__GRIDSAN_INFO(max_work_group_size, std::size_t, it.facts().group_items)
__GRIDSAN_INFO(sub_group_sizes, std::vector<std::size_t>, it.facts().sub_group_sizes)
__GRIDSAN_INFO(max_num_sub_groups, std::uint32_t, it.facts().group_items / it.facts().sub_group_sizes.front())
__GRIDSAN_INFO(sub_group_independent_forward_progress, bool, false)

template <int Dimensions = 3>
struct max_work_item_sizes {
  using return_type = range<Dimensions>;
  static return_type of(const Asked& it) {
    return_type sides;
    for (int each = 0; each < Dimensions; ++each) sides[each] = it.facts().group_sides[Dimensions - 1 - each];
    return sides;
  }
};

#define __GRIDSAN_WIDTHS(type, width)                                 \
  __GRIDSAN_INFO(preferred_vector_width_##type, std::uint32_t, width) \
  __GRIDSAN_INFO(native_vector_width_##type, std::uint32_t, width)
__GRIDSAN_WIDTHS(char, 1)
__GRIDSAN_WIDTHS(short, 1)
__GRIDSAN_WIDTHS(int, 1)
__GRIDSAN_WIDTHS(long, 1)
__GRIDSAN_WIDTHS(long_long, 1)
__GRIDSAN_WIDTHS(float, 1)
__GRIDSAN_WIDTHS(double, it.has(aspect::fp64))
__GRIDSAN_WIDTHS(half, it.has(aspect::fp16))
#undef __GRIDSAN_WIDTHS

__GRIDSAN_INFO(single_fp_config, std::vector<fp_config>,
               {fp_config::denorm, fp_config::inf_nan, fp_config::round_to_nearest, fp_config::round_to_zero,
                fp_config::round_to_inf, fp_config::fma})
__GRIDSAN_INFO(half_fp_config, std::vector<fp_config>,
               it.has(aspect::fp16) ? single_fp_config::of(it) : return_type())
__GRIDSAN_INFO(double_fp_config, std::vector<fp_config>,
               it.has(aspect::fp64) ? single_fp_config::of(it) : return_type())

__GRIDSAN_INFO(address_bits, std::uint32_t, it.facts().address_bits)
__GRIDSAN_INFO(global_mem_size, std::uint64_t, it.facts().global_bytes)
__GRIDSAN_INFO(max_mem_alloc_size, std::uint64_t, it.facts().allocation_bytes)
__GRIDSAN_INFO(local_mem_size, std::uint64_t, it.facts().local_bytes)
__GRIDSAN_INFO(local_mem_type, info::local_mem_type, info::local_mem_type::local)
__GRIDSAN_INFO(max_constant_buffer_size, std::uint64_t, it.facts().constant_bytes)
__GRIDSAN_INFO(max_constant_args, std::uint32_t, 8)
__GRIDSAN_INFO(max_parameter_size, std::size_t, 4096)
__GRIDSAN_INFO(mem_base_addr_align, std::uint32_t, 8 * detail::sub_buffer_alignment)
__GRIDSAN_INFO(global_mem_cache_type, info::global_mem_cache_type, info::global_mem_cache_type::read_write)
__GRIDSAN_INFO(global_mem_cache_line_size, std::uint32_t, 64)
__GRIDSAN_INFO(global_mem_cache_size, std::uint64_t, 1 << 20)
__GRIDSAN_INFO(error_correction_support, bool, false)
__GRIDSAN_INFO(host_unified_memory, bool, false)
__GRIDSAN_INFO(printf_buffer_size, std::size_t, 1 << 20)
__GRIDSAN_INFO(usm_device_allocations, bool, it.has(aspect::usm_device_allocations))
__GRIDSAN_INFO(usm_host_allocations, bool, it.has(aspect::usm_host_allocations))
__GRIDSAN_INFO(usm_shared_allocations, bool, it.has(aspect::usm_shared_allocations))
__GRIDSAN_INFO(usm_system_allocations, bool, it.has(aspect::usm_system_allocations))
__GRIDSAN_MEMORY_MODEL

__GRIDSAN_INFO(image_support, bool, it.has(aspect::image))
__GRIDSAN_INFO(max_read_image_args, std::uint32_t, 128)
__GRIDSAN_INFO(max_write_image_args, std::uint32_t, 64)
__GRIDSAN_INFO(max_samplers, std::uint32_t, 16)
__GRIDSAN_INFO(image2d_max_width, std::size_t, 16384)
__GRIDSAN_INFO(image2d_max_height, std::size_t, 16384)
__GRIDSAN_INFO(image3d_max_width, std::size_t, 2048)
__GRIDSAN_INFO(image3d_max_height, std::size_t, 2048)
__GRIDSAN_INFO(image3d_max_depth, std::size_t, 2048)
__GRIDSAN_INFO(image_max_buffer_size, std::size_t, 65536)
__GRIDSAN_INFO(image_max_array_size, std::size_t, 2048)

__GRIDSAN_INFO(partition_max_sub_devices, std::uint32_t, 0)
__GRIDSAN_INFO(partition_properties, std::vector<partition_property>, {})
__GRIDSAN_INFO(partition_affinity_domains, std::vector<partition_affinity_domain>, {})
__GRIDSAN_INFO(partition_type_property, partition_property, partition_property::no_partition)
__GRIDSAN_INFO(partition_type_affinity_domain, partition_affinity_domain,
               partition_affinity_domain::not_applicable)
__GRIDSAN_INFO(parent_device, sycl::device, throw exception(errc::invalid, "this is no sub-device"), it)
}  // namespace device

namespace context {
using Asked = sycl::context;
__GRIDSAN_INFO(platform, sycl::platform, it.get_platform())
__GRIDSAN_INFO(devices, std::vector<sycl::device>, it.get_devices())
__GRIDSAN_MEMORY_MODEL
}  // namespace context

namespace queue {
using Asked = sycl::queue;
__GRIDSAN_INFO(context, sycl::context, it.get_context())
__GRIDSAN_INFO(device, sycl::device, it.get_device())
}  // namespace queue

namespace event {
using Asked = sycl::event;
__GRIDSAN_INFO(command_execution_status, event_command_status, it.status())
}  // namespace event

namespace event_profiling {
struct command_submit {
  using return_type = std::uint64_t;
  static constexpr detail::Moment moment = detail::Moment::submit;
};
struct command_start : command_submit {
  static constexpr detail::Moment moment = detail::Moment::start;
};
struct command_end : command_submit {
  static constexpr detail::Moment moment = detail::Moment::end;
};
}  // namespace event_profiling

namespace kernel {
using Asked = kernel_id;
__GRIDSAN_INFO(function_name, std::string, it.get_name())
__GRIDSAN_INFO(attributes, std::string, "")
}  // namespace kernel

namespace kernel_device_specific {
using Asked = kernel_id;
__GRIDSAN_INFO(work_group_size, std::size_t, it.facts().group_items)
__GRIDSAN_INFO(compile_work_group_size, range<3>,
               {it.facts().required_group[0], it.facts().required_group[1], it.facts().required_group[2]})
__GRIDSAN_INFO(preferred_work_group_size_multiple, std::size_t, it.facts().sub_group_size)
__GRIDSAN_INFO(private_mem_size, std::size_t, it.facts().private_bytes)
__GRIDSAN_INFO(max_num_sub_groups, std::uint32_t, it.facts().group_items / it.facts().sub_group_size)
__GRIDSAN_INFO(compile_num_sub_groups, std::uint32_t, 0)
__GRIDSAN_INFO(max_sub_group_size, std::uint32_t, it.facts().sub_group_size)
__GRIDSAN_INFO(compile_sub_group_size, std::uint32_t, it.facts().required_sub_group_size)
}  // namespace kernel_device_specific

namespace kernel_work_group = kernel_device_specific;

#undef __GRIDSAN_MEMORY_MODEL
#undef __GRIDSAN_INFO

}  // namespace sycl::info
