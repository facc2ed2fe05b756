// The one platform and its one device, as the profile describes them.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "api/opencl/handle.hpp"
#include "api/opencl/info.hpp"
#include "runtime/device.hpp"

namespace gridsan::opencl {

struct PlatformObject : HandleOf<cl_platform_id> {
  static constexpr HandleType type{.name = "cl_platform_id", .invalid = CL_INVALID_PLATFORM};
};

struct DeviceObject : HandleOf<cl_device_id> {
  static constexpr HandleType type{.name = "cl_device_id", .invalid = CL_INVALID_DEVICE};
};

/// Limits that are the same on every profile.
namespace limits {
inline constexpr std::size_t base_alignment = 128;  ///< The size of `long16`, the largest type.
inline constexpr std::size_t parameter_bytes = 4096;
inline constexpr std::size_t image_side = 16384;
inline constexpr std::size_t volume_side = 2048;
inline constexpr std::size_t image_layers = 2048;
inline constexpr std::size_t image_buffer_texels = std::size_t{1} << 27U;
inline constexpr cl_command_queue_properties queue_properties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
}  // namespace limits

/// Throws ProfileError.
Device& simulator();
/// Throws ProfileError, also if the profile is of a device without OpenCL.
const OpenclSupport& support();

/// Whether the device has an extension or an OpenCL C feature.
bool offers(std::string_view name);
bool offers_subgroups();
bool offers_images_from_buffers();

/// These refuse a call that is newer than the platform, or the device. Versions are written 120, 300.
void require_platform_version(unsigned version);
void require_device_version(unsigned version);

/// 120 gives "1.2".
std::string version_text(unsigned version);
cl_version version_number(unsigned version);
cl_name_version name_version(std::string_view name, unsigned version);

cl_platform_id the_platform();
cl_device_id the_device();

/// Declines with CL_DEVICE_NOT_FOUND unless the device is of this type.
void require_device_type(cl_device_type type);
/// Checks a list of devices, which may be empty.
void require_devices(cl_uint count, const cl_device_id* devices, std::string_view argument);

Info device_info(cl_device_info name);

}  // namespace gridsan::opencl
