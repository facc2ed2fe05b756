#include "api/cuda/device_info.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "api/cuda/call.hpp"

namespace gridsan::cuda {
namespace {

constexpr int largest_int = std::numeric_limits<int>::max();

int as_int(std::uint64_t value) { return static_cast<int>(std::min<std::uint64_t>(value, largest_int)); }

void set_sides(std::span<int> sides, const Dim3& size) {
  std::ranges::transform(std::span(size).first(sides.size()), sides.begin(), as_int);
}

void describe_limits(const DeviceProfile& profile, cudaDeviceProp& device) {
  const std::uint32_t units = profile.compute_units;
  device.major = as_int(profile.cuda->capability / 10);
  device.minor = as_int(profile.cuda->capability % 10);
  device.warpSize = as_int(profile.subgroup_size);
  device.maxThreadsPerBlock = as_int(profile.max_group_threads);
  set_sides(device.maxThreadsDim, profile.max_group_size);
  set_sides(device.maxGridSize, profile.max_groups.value_or(Dim3{largest_int, largest_int, largest_int}));
  device.totalGlobalMem = profile.global_bytes;
  device.totalConstMem = profile.constant_bytes;
  device.sharedMemPerBlock = profile.shared_bytes;
  device.sharedMemPerBlockOptin = profile.opt_in_shared_bytes.value_or(profile.shared_bytes);
  device.reservedSharedMemPerBlock = profile.reserved_shared_bytes;
  device.multiProcessorCount = as_int(units);
  device.maxBlocksPerMultiProcessor = as_int(profile.resident_groups / units);
  device.maxThreadsPerMultiProcessor = as_int(
      profile.resident_threads.value_or(std::uint64_t{profile.resident_groups} * profile.max_group_threads) /
      units);
  device.sharedMemPerMultiprocessor =
      profile.resident_shared_bytes.value_or(profile.resident_groups * device.sharedMemPerBlockOptin) / units;
}

void describe_textures(cudaDeviceProp& device) {
  using enum ImageShape;
  device.textureAlignment = device.surfaceAlignment = texture_alignment;
  device.texturePitchAlignment = texture_pitch_alignment;
  device.maxTexture1D = device.maxSurface1D = as_int(largest_texture(line)[0]);
  device.maxTexture1DLinear = as_int(largest_texture(line_buffer)[0]);
  for (const std::span<int> sides :
       {std::span(device.maxTexture2D), {device.maxSurface2D}, {device.maxTexture2DGather}})
    set_sides(sides, largest_texture(plane));
  set_sides(device.maxTexture2DLinear,
            {largest_texture(plane)[0], largest_texture(plane)[1], device.memPitch});
  set_sides(device.maxTexture3D, largest_texture(volume));
  set_sides(device.maxSurface3D, largest_texture(volume));
  const auto [width, height, layers] = largest_texture(plane_array);
  set_sides(device.maxTexture2DLayered, {width, height, layers});
  set_sides(device.maxSurface2DLayered, {width, height, layers});
  device.maxTextureCubemap = device.maxSurfaceCubemap = as_int(width);
  for (const std::span<int> sides : {std::span(device.maxTexture1DLayered),
                                     {device.maxSurface1DLayered},
                                     {device.maxTextureCubemapLayered},
                                     {device.maxSurfaceCubemapLayered}})
    set_sides(sides, {width, layers, 0});
}

/// The features are those that gridsan has. Speeds and register counts are nominal.
cudaDeviceProp describe_device(int number) {
  // A program may count the devices by asking until it fails.
  if (number != 0) decline(cudaErrorInvalidDevice);
  const DeviceProfile& profile = simulator().profile();
  cudaDeviceProp device{};
  ("gridsan " + profile.name).copy(device.name, sizeof device.name - 1);
  profile.name.copy(device.uuid.bytes, sizeof device.uuid.bytes);
  device.memPitch = largest_int;
  describe_limits(profile, device);
  describe_textures(device);
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.clockRate = device.memoryClockRate = 1'000'000;
  device.memoryBusWidth = 512;
  device.l2CacheSize = 4 << 20;
  device.asyncEngineCount = device.singleToDoublePrecisionPerfRatio = 2;
  device.pciBusID = 1;
  for (int* feature : {&device.deviceOverlap, &device.concurrentKernels, &device.streamPrioritiesSupported,
                       &device.cooperativeLaunch, &device.unifiedAddressing, &device.canMapHostMemory,
                       &device.hostRegisterSupported, &device.hostRegisterReadOnlySupported,
                       &device.canUseHostPointerForRegisteredMem, &device.managedMemory,
                       &device.concurrentManagedAccess, &device.memoryPoolsSupported})
    *feature = 1;
  return device;
}

std::uint64_t attribute_of(const cudaDeviceProp& device, cudaDeviceAttr attribute) {
  if (attribute < cudaDevAttrMaxThreadsPerBlock ||
      attribute > cudaDevAttrOnlyPartialHostNativeAtomicSupported)
    decline(cudaErrorInvalidValue);
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock: return device.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX: return device.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY: return device.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ: return device.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX: return device.maxGridSize[0];
    case cudaDevAttrMaxGridDimY: return device.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ: return device.maxGridSize[2];
    case cudaDevAttrMaxSharedMemoryPerBlock: return device.sharedMemPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return device.sharedMemPerBlockOptin;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return device.sharedMemPerMultiprocessor;
    case cudaDevAttrReservedSharedMemoryPerBlock: return device.reservedSharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory: return device.totalConstMem;
    case cudaDevAttrWarpSize: return device.warpSize;
    case cudaDevAttrMaxPitch: return device.memPitch;
    case cudaDevAttrMaxRegistersPerBlock: return device.regsPerBlock;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return device.regsPerMultiprocessor;
    case cudaDevAttrMultiProcessorCount: return device.multiProcessorCount;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return device.maxBlocksPerMultiProcessor;
    case cudaDevAttrComputeCapabilityMajor: return device.major;
    case cudaDevAttrComputeCapabilityMinor: return device.minor;
    case cudaDevAttrClockRate: return device.clockRate;
    case cudaDevAttrMemoryClockRate: return device.memoryClockRate;
    case cudaDevAttrGlobalMemoryBusWidth: return device.memoryBusWidth;
    case cudaDevAttrL2CacheSize: return device.l2CacheSize;
    case cudaDevAttrSingleToDoublePrecisionPerfRatio: return device.singleToDoublePrecisionPerfRatio;
    case cudaDevAttrPciBusId: return device.pciBusID;
    case cudaDevAttrGpuOverlap: return device.deviceOverlap;
    case cudaDevAttrAsyncEngineCount: return device.asyncEngineCount;
    case cudaDevAttrConcurrentKernels: return device.concurrentKernels;
    case cudaDevAttrStreamPrioritiesSupported: return device.streamPrioritiesSupported;
    case cudaDevAttrCooperativeLaunch: return device.cooperativeLaunch;
    case cudaDevAttrUnifiedAddressing: return device.unifiedAddressing;
    case cudaDevAttrCanMapHostMemory: return device.canMapHostMemory;
    case cudaDevAttrHostRegisterSupported: return device.hostRegisterSupported;
    case cudaDevAttrHostRegisterReadOnlySupported: return device.hostRegisterReadOnlySupported;
    case cudaDevAttrCanUseHostPointerForRegisteredMem: return device.canUseHostPointerForRegisteredMem;
    case cudaDevAttrManagedMemory: return device.managedMemory;
    case cudaDevAttrConcurrentManagedAccess: return device.concurrentManagedAccess;
    case cudaDevAttrMemoryPoolsSupported: return device.memoryPoolsSupported;
    case cudaDevAttrTextureAlignment: return device.textureAlignment;
    case cudaDevAttrTexturePitchAlignment: return device.texturePitchAlignment;
    case cudaDevAttrSurfaceAlignment: return device.surfaceAlignment;
    case cudaDevAttrMaxTexture1DLinearWidth: return device.maxTexture1DLinear;
    case cudaDevAttrMaxTexture2DLinearWidth: return device.maxTexture2DLinear[0];
    case cudaDevAttrMaxTexture2DLinearHeight: return device.maxTexture2DLinear[1];
    case cudaDevAttrMaxTexture2DLinearPitch: return device.maxTexture2DLinear[2];
    case cudaDevAttrMaxTexture2DGatherWidth: return device.maxTexture2DGather[0];
    case cudaDevAttrMaxTexture2DGatherHeight: return device.maxTexture2DGather[1];
    case cudaDevAttrMaxTexture1DWidth: return device.maxTexture1D;
    case cudaDevAttrMaxTexture2DWidth: return device.maxTexture2D[0];
    case cudaDevAttrMaxTexture2DHeight: return device.maxTexture2D[1];
    case cudaDevAttrMaxTexture3DWidth: return device.maxTexture3D[0];
    case cudaDevAttrMaxTexture3DHeight: return device.maxTexture3D[1];
    case cudaDevAttrMaxTexture3DDepth: return device.maxTexture3D[2];
    case cudaDevAttrMaxTexture1DLayeredWidth: return device.maxTexture1DLayered[0];
    case cudaDevAttrMaxTexture1DLayeredLayers: return device.maxTexture1DLayered[1];
    case cudaDevAttrMaxTexture2DLayeredWidth: return device.maxTexture2DLayered[0];
    case cudaDevAttrMaxTexture2DLayeredHeight: return device.maxTexture2DLayered[1];
    case cudaDevAttrMaxTexture2DLayeredLayers: return device.maxTexture2DLayered[2];
    case cudaDevAttrMaxTextureCubemapWidth: return device.maxTextureCubemap;
    case cudaDevAttrMaxTextureCubemapLayeredWidth: return device.maxTextureCubemapLayered[0];
    case cudaDevAttrMaxTextureCubemapLayeredLayers: return device.maxTextureCubemapLayered[1];
    case cudaDevAttrMaxSurface1DWidth: return device.maxSurface1D;
    case cudaDevAttrMaxSurface2DWidth: return device.maxSurface2D[0];
    case cudaDevAttrMaxSurface2DHeight: return device.maxSurface2D[1];
    case cudaDevAttrMaxSurface3DWidth: return device.maxSurface3D[0];
    case cudaDevAttrMaxSurface3DHeight: return device.maxSurface3D[1];
    case cudaDevAttrMaxSurface3DDepth: return device.maxSurface3D[2];
    case cudaDevAttrMaxSurface1DLayeredWidth: return device.maxSurface1DLayered[0];
    case cudaDevAttrMaxSurface1DLayeredLayers: return device.maxSurface1DLayered[1];
    case cudaDevAttrMaxSurface2DLayeredWidth: return device.maxSurface2DLayered[0];
    case cudaDevAttrMaxSurface2DLayeredHeight: return device.maxSurface2DLayered[1];
    case cudaDevAttrMaxSurface2DLayeredLayers: return device.maxSurface2DLayered[2];
    case cudaDevAttrMaxSurfaceCubemapWidth: return device.maxSurfaceCubemap;
    case cudaDevAttrMaxSurfaceCubemapLayeredWidth: return device.maxSurfaceCubemapLayered[0];
    case cudaDevAttrMaxSurfaceCubemapLayeredLayers: return device.maxSurfaceCubemapLayered[1];
    default: return 0;
  }
}

}  // namespace

extern "C" {

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int device) {
  return api_call(__func__, [&] { result(prop) = describe_device(device); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device) {
  return api_call(__func__, [&] { result(value) = as_int(attribute_of(describe_device(device), attr)); });
}

cudaError_t cudaDeviceGetPCIBusId(char* id, int len, int device) {
  return api_call(__func__, [&] {
    require(len > 0, cudaErrorInvalidValue, "the length is {}", len);
    const std::string text = fmt::format("0000:{:02x}:00.0", describe_device(device).pciBusID);
    id[text.copy(&result(id), len - 1)] = 0;
  });
}

}  // extern "C"

}  // namespace gridsan::cuda
