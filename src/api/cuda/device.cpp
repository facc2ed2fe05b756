// Choosing the device, and its settings. They are kept for the program to read back, and change nothing else.
#include <cuda_profiler_api.h>

#include <array>

#include "api/cuda/allocation.hpp"

namespace gridsan::cuda {
namespace {

struct DeviceSettings {
  unsigned flags = cudaDeviceMapHost;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  cudaSharedMemConfig banks = cudaSharedMemBankSizeFourByte;
  std::array<std::size_t, cudaLimitPersistingL2CacheSize + 1> limits{1024, 1U << 20U, 8U << 20U, 2,
                                                                     2048, 64,        0};
};

DeviceSettings settings() { return *lock_global<DeviceSettings>(); }

void set_flags(unsigned flags) {
  require_flags(flags, cudaDeviceMask);
  lock_global<DeviceSettings>()->flags = flags | cudaDeviceMapHost;
}

std::size_t index_of(cudaLimit limit) {
  if (limit > cudaLimitPersistingL2CacheSize) decline(cudaErrorUnsupportedLimit);
  return limit;
}

}  // namespace

extern "C" {

cudaError_t cudaDriverGetVersion(int* version) {
  return api_call(__func__, [&] { result(version) = CUDART_VERSION; });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return api_call(__func__, [&] { result(version) = CUDART_VERSION; });
}

cudaError_t cudaGetDeviceCount(int* count) {
  return api_call(__func__, [&] { result(count) = 1; });
}

cudaError_t cudaGetDevice(int* device) {
  return api_call(__func__, [&] { result(device) = 0; });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*prop*/) {
  return api_call(__func__, [&] { result(device) = 0; });
}

cudaError_t cudaSetDevice(int device) {
  return api_call(__func__, [&] { require_device(device); });
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  return api_call(__func__, [&] {
    require_device(device);
    require_flags(flags, cudaInitDeviceFlagsAreValid);
    if (flags != 0) set_flags(device_flags);
  });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return api_call(__func__, [&] {
    if (device != 0 || peer != 0) decline(cudaErrorInvalidDevice);
    result(can) = 0;
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api_call(__func__, [&] { set_flags(flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return api_call(__func__, [&] { result(flags) = settings().flags; });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api_call(__func__, [&] { lock_global<DeviceSettings>()->limits.at(index_of(limit)) = value; });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api_call(__func__, [&] { result(value) = settings().limits.at(index_of(limit)); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return api_call(__func__, [&] { lock_global<DeviceSettings>()->cache = config; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return api_call(__func__, [&] { result(config) = settings().cache; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return api_call(__func__, [&] { lock_global<DeviceSettings>()->banks = config; });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return api_call(__func__, [&] { result(config) = settings().banks; });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return api_call(__func__, [&] {
    if (least != nullptr) result(least) = 0;
    if (greatest != nullptr) result(greatest) = greatest_priority;
  });
}

cudaError_t cudaDeviceReset() {
  return api_call(__func__, [] {
    wait_for_device();
    release_all();
    *lock_global<DeviceSettings>() = {};
  });
}

cudaError_t cudaProfilerStart() {
  return api_call(__func__, [] {});
}

cudaError_t cudaProfilerStop() {
  return api_call(__func__, [] {});
}

}  // extern "C"

}  // namespace gridsan::cuda
