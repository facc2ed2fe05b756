// What clGetDeviceInfo answers. A name that is newer than the device is left out.
#include <CL/cl_ext.h>

#include <algorithm>
#include <map>

#include "api/opencl/platform.hpp"

namespace gridsan::opencl {
namespace {

using Table = std::map<cl_device_info, Info>;

void set(Table& table, std::initializer_list<cl_device_info> names, const Info& info) {
  for (const cl_device_info name : names) table[name] = info;
}

Info count(std::uint64_t value) { return Info::of<cl_uint>(static_cast<cl_uint>(value)); }
Info size(std::uint64_t value) { return Info::of<std::size_t>(value); }
Info wide(std::uint64_t value) { return Info::of<cl_ulong>(value); }

/// The limit on arguments of one kind is only that on the size of all arguments.
constexpr std::size_t most_arguments = limits::parameter_bytes / sizeof(cl_mem);

/// On an OpenCL 3.0 device this query stops at 1.2, unless all of OpenCL C 2.0 is there; pipes are not.
unsigned full_language_version() {
  const unsigned device = support().device_version;
  return std::min(device, device >= 300 ? 120U : 200U);
}

void add_identity(Table& table, const DeviceProfile& profile) {
  set(table, {CL_DEVICE_TYPE}, wide(CL_DEVICE_TYPE_GPU));
  set(table, {CL_DEVICE_NAME}, Info::text("gridsan " + profile.name));
  set(table, {CL_DEVICE_VENDOR}, Info::text("gridsan"));
  set(table, {CL_DEVICE_VENDOR_ID}, count(0));
  set(table, {CL_DRIVER_VERSION}, Info::text(GRIDSAN_VERSION));
  set(table, {CL_DEVICE_PROFILE}, Info::text("FULL_PROFILE"));
  set(table, {CL_DEVICE_VERSION},
      Info::text(fmt::format("OpenCL {} gridsan", version_text(support().device_version))));
  set(table, {CL_DEVICE_OPENCL_C_VERSION},
      Info::text(fmt::format("OpenCL C {} gridsan", version_text(full_language_version()))));
  set(table, {CL_DEVICE_EXTENSIONS}, Info::text(join(support().extensions, " ")));
  set(table, {CL_DEVICE_PLATFORM}, Info::of<cl_platform_id>(the_platform()));
  set(table, {CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE, CL_DEVICE_LINKER_AVAILABLE},
      Info::flag(true));
  set(table, {CL_DEVICE_BUILT_IN_KERNELS}, Info::text(""));
  set(table, {CL_DEVICE_REFERENCE_COUNT}, count(1));
  set(table, {CL_DEVICE_PARENT_DEVICE}, Info::of<cl_device_id>(nullptr));
  set(table, {CL_DEVICE_PARTITION_MAX_SUB_DEVICES}, count(0));
  set(table, {CL_DEVICE_PARTITION_PROPERTIES, CL_DEVICE_PARTITION_TYPE},
      Info::of<cl_device_partition_property>(0));
  set(table, {CL_DEVICE_PARTITION_AFFINITY_DOMAIN}, wide(0));
}

void add_execution(Table& table, const DeviceProfile& profile) {
  const Dim3& sides = profile.max_group_size;
  set(table, {CL_DEVICE_MAX_COMPUTE_UNITS}, count(profile.compute_units));
  set(table, {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS}, count(sides.size()));
  set(table, {CL_DEVICE_MAX_WORK_ITEM_SIZES}, Info::list<std::size_t>({sides.begin(), sides.end()}));
  set(table, {CL_DEVICE_MAX_WORK_GROUP_SIZE}, size(profile.max_group_threads));
  set(table, {CL_DEVICE_MAX_CLOCK_FREQUENCY}, count(1000));
  set(table, {CL_DEVICE_MAX_PARAMETER_SIZE}, size(limits::parameter_bytes));
  set(table, {CL_DEVICE_EXECUTION_CAPABILITIES}, wide(CL_EXEC_KERNEL));
  set(table, {CL_DEVICE_QUEUE_PROPERTIES}, wide(limits::queue_properties));
  set(table, {CL_DEVICE_PROFILING_TIMER_RESOLUTION}, size(1));
  set(table, {CL_DEVICE_PRINTF_BUFFER_SIZE}, size(std::size_t{1} << 20U));
  set(table, {CL_DEVICE_PREFERRED_INTEROP_USER_SYNC}, Info::flag(true));
}

void add_memory(Table& table, const DeviceProfile& profile) {
  set(table, {CL_DEVICE_ADDRESS_BITS}, count(64));  // Whatever the ids' width: kernels have 64-bit pointers.
  set(table, {CL_DEVICE_ENDIAN_LITTLE}, Info::flag(true));
  set(table, {CL_DEVICE_ERROR_CORRECTION_SUPPORT, CL_DEVICE_HOST_UNIFIED_MEMORY}, Info::flag(false));
  set(table, {CL_DEVICE_GLOBAL_MEM_SIZE}, wide(profile.global_bytes));
  set(table, {CL_DEVICE_MAX_MEM_ALLOC_SIZE}, wide(profile.allocation_bytes));
  set(table, {CL_DEVICE_MEM_BASE_ADDR_ALIGN}, count(limits::base_alignment * 8));
  set(table, {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE},
      count(limits::base_alignment));
  set(table, {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE}, count(CL_READ_WRITE_CACHE));
  set(table, {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE}, wide(std::size_t{1} << 20U));
  set(table, {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE}, wide(profile.constant_bytes));
  set(table, {CL_DEVICE_MAX_CONSTANT_ARGS}, count(most_arguments));
  set(table, {CL_DEVICE_LOCAL_MEM_TYPE}, count(CL_LOCAL));
  set(table, {CL_DEVICE_LOCAL_MEM_SIZE}, wide(profile.shared_bytes));
}

void add_arithmetic(Table& table) {
  constexpr cl_device_fp_config ieee = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
                                       CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;
  const bool doubles = offers("cl_khr_fp64");
  const bool halves = offers("cl_khr_fp16");
  set(table, {CL_DEVICE_SINGLE_FP_CONFIG}, wide(ieee | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT));
  set(table, {CL_DEVICE_DOUBLE_FP_CONFIG}, wide(doubles ? ieee : 0));
  set(table, {CL_DEVICE_HALF_FP_CONFIG}, wide(halves ? ieee : 0));
  set(table,
      {CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT,
       CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG,
       CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
       CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
       CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT},
      count(1));
  set(table, {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE},
      count(doubles ? 1 : 0));
  set(table, {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF},
      count(halves ? 1 : 0));
}

void add_images(Table& table) {
  set(table, {CL_DEVICE_IMAGE_SUPPORT}, Info::flag(true));
  set(table, {CL_DEVICE_MAX_READ_IMAGE_ARGS, CL_DEVICE_MAX_WRITE_IMAGE_ARGS, CL_DEVICE_MAX_SAMPLERS},
      count(most_arguments));
  set(table, {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT}, size(limits::image_side));
  set(table, {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH},
      size(limits::volume_side));
  set(table, {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}, size(limits::image_buffer_texels));
  set(table, {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE}, size(limits::image_layers));
  set(table, {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT},
      count(offers_images_from_buffers() ? 1 : 0));
}

/// What OpenCL 2.x demands, 3.0 leaves to a feature.
bool has_optional(std::string_view feature) { return support().device_version < 300 || offers(feature); }

void add_opencl_2_0(Table& table, const DeviceProfile& profile) {
  set(table, {CL_DEVICE_SVM_CAPABILITIES}, wide(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER));
  set(table, {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS},
      count(has_optional("__opencl_c_read_write_images") ? most_arguments : 0));
  set(table, {CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE},
      size(has_optional("__opencl_c_program_scope_global_variables") ? profile.allocation_bytes : 0));
  set(table, {CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES}, wide(0));
  set(table,
      {CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE,
       CL_DEVICE_MAX_ON_DEVICE_QUEUES, CL_DEVICE_MAX_ON_DEVICE_EVENTS, CL_DEVICE_MAX_PIPE_ARGS,
       CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, CL_DEVICE_PIPE_MAX_PACKET_SIZE,
       CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
       CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT},
      count(0));
}

void add_opencl_2_1(Table& table, const DeviceProfile& profile) {
  const std::uint32_t subgroups =
      (profile.max_group_threads + profile.subgroup_size - 1) / profile.subgroup_size;
  set(table, {CL_DEVICE_IL_VERSION}, Info::text(""));
  set(table, {CL_DEVICE_MAX_NUM_SUB_GROUPS}, count(offers_subgroups() ? subgroups : 0));
  set(table, {CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS}, Info::flag(offers("cl_khr_subgroups")));
}

Info versioned(const std::vector<std::string>& names, unsigned version) {
  std::vector<cl_name_version> entries;
  entries.reserve(names.size());
  for (const std::string& name : names) entries.push_back(name_version(name, version));
  return Info::list(entries);
}

Info language_versions() {
  std::vector<cl_name_version> entries;
  for (const unsigned version : support().language_versions)
    entries.push_back(name_version("OpenCL C", version));
  return Info::list(entries);
}

cl_device_atomic_capabilities atomic_capabilities() {
  cl_device_atomic_capabilities all = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
  if (offers("__opencl_c_atomic_order_acq_rel")) all |= CL_DEVICE_ATOMIC_ORDER_ACQ_REL;
  if (offers("__opencl_c_atomic_order_seq_cst")) all |= CL_DEVICE_ATOMIC_ORDER_SEQ_CST;
  if (offers("__opencl_c_atomic_scope_device")) all |= CL_DEVICE_ATOMIC_SCOPE_DEVICE;
  if (offers("__opencl_c_atomic_scope_all_devices")) all |= CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
  return all;
}

void add_opencl_3_0(Table& table, const DeviceProfile& profile) {
  set(table, {CL_DEVICE_NUMERIC_VERSION}, count(version_number(support().device_version)));
  set(table, {CL_DEVICE_EXTENSIONS_WITH_VERSION}, versioned(support().extensions, 100));
  set(table, {CL_DEVICE_OPENCL_C_FEATURES}, versioned(support().features, 300));
  set(table, {CL_DEVICE_OPENCL_C_ALL_VERSIONS}, language_versions());
  set(table, {CL_DEVICE_ILS_WITH_VERSION, CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION}, Info());
  set(table, {CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES}, wide(atomic_capabilities()));
  set(table, {CL_DEVICE_ATOMIC_FENCE_CAPABILITIES},
      wide(atomic_capabilities() | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM));
  set(table, {CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT}, Info::flag(profile.non_uniform_groups));
  set(table, {CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE}, size(profile.subgroup_size));
  set(table, {CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT},
      Info::flag(offers("__opencl_c_work_group_collective_functions")));
  set(table, {CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT},
      Info::flag(offers("__opencl_c_generic_address_space")));
  set(table, {CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES}, wide(0));
  set(table, {CL_DEVICE_PIPE_SUPPORT}, Info::flag(false));
  set(table, {CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED}, Info::text("v0000-01-01-00"));  // None.
}

Table make_table() {
  const DeviceProfile& profile = simulator().profile();
  Table table;
  add_identity(table, profile);
  add_execution(table, profile);
  add_memory(table, profile);
  add_arithmetic(table);
  add_images(table);
  if (support().device_version >= 200) add_opencl_2_0(table, profile);
  if (support().device_version >= 210) add_opencl_2_1(table, profile);
  if (support().device_version >= 300) add_opencl_3_0(table, profile);
  return table;
}

}  // namespace

Info device_info(cl_device_info name) {
  static const Table& table = *new Table(make_table());  // Outlives the program's static destructors.
  const auto found = table.find(name);
  if (found == table.end()) unknown_name();
  return found->second;
}

}  // namespace gridsan::opencl
