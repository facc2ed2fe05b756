#include "api/opencl/platform.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <chrono>
#include <span>

#include "api/opencl/call.hpp"
#include "api/opencl/memory.hpp"
#include "symbols/host_caller.hpp"

namespace gridsan::opencl {
namespace {

constexpr const char* icd_extension = "cl_khr_icd";

Info platform_info(cl_platform_info name) {
  const unsigned version = support().platform_version;
  switch (name) {
    case CL_PLATFORM_PROFILE: return Info::text("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
      return Info::text(fmt::format("OpenCL {} gridsan " GRIDSAN_VERSION, version_text(version)));
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR: return Info::text("gridsan");
    case CL_PLATFORM_EXTENSIONS: return Info::text(icd_extension);
    case CL_PLATFORM_ICD_SUFFIX_KHR: return Info::text("GRIDSAN");
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return since(210, Info::of<cl_ulong>(1));
    case CL_PLATFORM_NUMERIC_VERSION: return since(300, Info::of<cl_version>(version_number(version)));
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
      return since(300, Info::of<cl_name_version>(name_version(icd_extension, 100)));
    default: unknown_name();
  }
}

/// A null platform stands for the default one.
void require_platform(cl_platform_id platform) {
  if (platform != nullptr) live<PlatformObject>(platform, "platform");
}

void require_listing(const void* entries, cl_uint capacity, const cl_uint* count) {
  require(entries == nullptr || capacity > 0, CL_INVALID_VALUE, "`num_entries` is 0, but a list is given");
  require(entries != nullptr || count != nullptr, CL_INVALID_VALUE, "the list and its count are both null");
}

void require_version(std::string_view what, unsigned has, unsigned needs) {
  if (has >= needs) return;
  refuse(CL_INVALID_OPERATION,
         {.message = fmt::format("this call needs OpenCL {}, but the {} of {} has OpenCL {}",
                                 version_text(needs), what, simulator().profile().name, version_text(has)),
          .help = fmt::format("query the {}'s version, and fall back on the older call", what)});
}

struct DeviceSearch {
  bool has_found = false;
  std::optional<Location> failed_at;
};

/// Asking for a type of device is no misuse, but a program that asks for no other has not been checked.
[[gnu::destructor]] void report_fruitless_search() {
  const DeviceSearch search = *lock_global<DeviceSearch>();
  if (search.has_found || !search.failed_at) return;
  simulator().report({.kind = Kind::unsupported,
                      .message = "the program asks only for a device that is no GPU, and gridsan has none",
                      .location = search.failed_at,
                      .label = "fails with CL_DEVICE_NOT_FOUND (-1)",
                      .help = "ask for CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_DEFAULT or CL_DEVICE_TYPE_ALL"});
}

/// The clock of event profiling.
cl_ulong now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

Device& simulator() {
  static Device& device = []() -> Device& {
    Device& made = process_device(opencl_rules);
    made.set_buffers({.find = find_buffer, .are_bound_whole = true});
    return made;
  }();
  return device;
}

const OpenclSupport& support() {
  const DeviceProfile& profile = simulator().profile();
  if (!profile.opencl) throw ProfileError(fmt::format("the device {} has no OpenCL", profile.name));
  return *profile.opencl;
}

bool offers(std::string_view name) {
  return std::ranges::count(support().extensions, name) + std::ranges::count(support().features, name) > 0;
}

bool offers_subgroups() { return offers("cl_khr_subgroups") || offers("__opencl_c_subgroups"); }

bool offers_images_from_buffers() {
  return offers("cl_khr_image2d_from_buffer") || support().device_version / 100 == 2;
}

void require_platform_version(unsigned version) {
  require_version("platform", support().platform_version, version);
}

void require_device_version(unsigned version) {
  require_platform_version(version);
  require_version("device", support().device_version, version);
}

std::string version_text(unsigned version) { return fmt::format("{}.{}", version / 100, version / 10 % 10); }

cl_version version_number(unsigned version) { return CL_MAKE_VERSION(version / 100, version / 10 % 10, 0U); }

cl_name_version name_version(std::string_view name, unsigned version) {
  cl_name_version entry{.version = version_number(version), .name = {}};
  name.copy(std::data(entry.name), std::size(entry.name) - 1);
  return entry;
}

cl_platform_id the_platform() {
  static auto* const handle = publish(std::make_shared<PlatformObject>(), {});
  return handle;
}

cl_device_id the_device() {
  static auto* const handle = publish(std::make_shared<DeviceObject>(), {});
  return handle;
}

void require_device_type(cl_device_type type) {
  constexpr cl_device_type ours = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU;
  constexpr cl_device_type known =
      ours | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  // Wrappers clear bits of CL_DEVICE_TYPE_ALL or widen it, so one known bit is enough.
  require((type & known) != 0, CL_INVALID_DEVICE_TYPE, "`device_type` is {:#x}, which names no type", type);
  const auto search = lock_global<DeviceSearch>();
  search->has_found |= (type & ours) != 0;
  if ((type & ours) != 0) return;
  if (!search->has_found) search->failed_at = host_caller()();
  decline(CL_DEVICE_NOT_FOUND);
}

void require_devices(cl_uint count, const cl_device_id* devices, std::string_view argument) {
  require_paired(devices, count, argument);
  for (cl_device_id device : std::span(devices, count)) live<DeviceObject>(device, argument);
}

extern "C" {

cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id* platforms, cl_uint* num_platforms) {
  return api_call("clGetPlatformIDs", [&] {
    require_listing(platforms, num_entries, num_platforms);
    support();  // With no OpenCL in the profile, there is no platform.
    give(platforms, the_platform());
    give(num_platforms, 1);
  });
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name, size_t param_value_size,
                         void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    require_platform(platform);
    platform_info(param_name).reply(param_value_size, param_value, param_value_size_ret);
  });
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
                      cl_device_id* devices, cl_uint* num_devices) {
  return api_call(__func__, [&] {
    require_platform(platform);
    require_listing(devices, num_entries, num_devices);
    give(num_devices, 0);
    require_device_type(device_type);
    give(devices, the_device());
    give(num_devices, 1);
  });
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void* param_value, size_t* param_value_size_ret) {
  return api_call(__func__, [&] {
    live<DeviceObject>(device, "device");
    device_info(param_name).reply(param_value_size, param_value, param_value_size_ret);
  });
}

// A root device is not counted.
cl_int clRetainDevice(cl_device_id device) {
  return api_call(__func__, [&] { live<DeviceObject>(device, "device"); });
}

cl_int clReleaseDevice(cl_device_id device) {
  return api_call(__func__, [&] { live<DeviceObject>(device, "device"); });
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong* host_timestamp) {
  return api_call(__func__, [&] {
    require_platform_version(210);
    live<DeviceObject>(device, "device");
    require_pointer(host_timestamp, "host_timestamp");
    *host_timestamp = now();
  });
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong* device_timestamp, cl_ulong* host_timestamp) {
  return api_call(__func__, [&] {
    require_platform_version(210);
    live<DeviceObject>(device, "device");
    require_pointer(device_timestamp, "device_timestamp");
    require_pointer(host_timestamp, "host_timestamp");
    *device_timestamp = *host_timestamp = now();
  });
}

// Unloading the compiler is a hint.
cl_int clUnloadCompiler() { return CL_SUCCESS; }

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return api_call(__func__, [&] { live<PlatformObject>(platform, "platform"); });
}

}  // extern "C"
}  // namespace gridsan::opencl
