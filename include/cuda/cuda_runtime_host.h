// The runtime API's overloads for C++: typed pointers, kernels and variables by name. A part of
// cuda_runtime.h.
#pragma once

#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"

#ifdef __cplusplus

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

// Memory.

template <class T>
cudaError_t cudaMalloc(T** ptr, size_t size) {
  return ::cudaMalloc((void**)ptr, size);
}

template <class T>
cudaError_t cudaMallocPitch(T** ptr, size_t* pitch, size_t width, size_t height) {
  return ::cudaMallocPitch((void**)ptr, pitch, width, height);
}

template <class T>
cudaError_t cudaMallocManaged(T** ptr, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void**)ptr, size, flags);
}

template <class T>
cudaError_t cudaMallocAsync(T** ptr, size_t size, cudaStream_t stream) {
  return ::cudaMallocAsync((void**)ptr, size, stream);
}

template <class T>
cudaError_t cudaMallocAsync(T** ptr, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void**)ptr, size, pool, stream);
}

template <class T>
cudaError_t cudaMallocFromPoolAsync(T** ptr, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void**)ptr, size, pool, stream);
}

template <class T>
cudaError_t cudaMallocHost(T** ptr, size_t size, unsigned flags = 0) {
  return ::cudaHostAlloc((void**)ptr, size, flags);
}

template <class T>
cudaError_t cudaHostAlloc(T** ptr, size_t size, unsigned flags) {
  return ::cudaHostAlloc((void**)ptr, size, flags);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** ptr, void* host, unsigned flags) {
  return ::cudaHostGetDevicePointer((void**)ptr, host, flags);
}

// Before CUDA 13, these two took a device's number for a location.

namespace __gridsan {

inline cudaMemLocation location_of(int device) {
  const cudaMemLocation location = {
      device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return location;
}

}  // namespace __gridsan

inline cudaError_t cudaMemPrefetchAsync(const void* ptr, size_t count, int device, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(ptr, count, __gridsan::location_of(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void* ptr, size_t count, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(ptr, count, advice, __gridsan::location_of(device));
}

// Variables.

template <class T>
cudaError_t cudaGetSymbolAddress(void** ptr, const T& symbol) {
  return ::cudaGetSymbolAddress(ptr, (const void*)&symbol);
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t* size, const T& symbol) {
  return ::cudaGetSymbolSize(size, (const void*)&symbol);
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* src, size_t count, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol((const void*)&symbol, src, count, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* dst, const T& symbol, size_t count, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(dst, (const void*)&symbol, count, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* src, size_t count, size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return ::cudaMemcpyToSymbolAsync((const void*)&symbol, src, count, offset, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* dst, const T& symbol, size_t count, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(dst, (const void*)&symbol, count, offset, kind, stream);
}

// Kernels.

template <class T>
cudaError_t cudaLaunchKernel(T* func, dim3 grid, dim3 block, void** args, size_t shared = 0,
                             cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void*)func, grid, block, args, shared, stream);
}

template <class T>
cudaError_t cudaLaunchCooperativeKernel(T* func, dim3 grid, dim3 block, void** args, size_t shared = 0,
                                        cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void*)func, grid, block, args, shared, stream);
}

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*func)(Parameters...),
                               Arguments&&... arguments) {
  return [&](Parameters... values) {
    void* args[] = {(void*)&values..., nullptr};
    return ::cudaLaunchKernelExC(config, (const void*)func, args);
  }(static_cast<Arguments&&>(arguments)...);
}

template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attr, T* func) {
  return ::cudaFuncGetAttributes(attr, (const void*)func);
}

template <class T>
cudaError_t cudaFuncGetName(const char** name, T* func) {
  return ::cudaFuncGetName(name, (const void*)func);
}

template <class T>
cudaError_t cudaFuncSetAttribute(T* func, cudaFuncAttribute attr, int value) {
  return ::cudaFuncSetAttribute((const void*)func, attr, value);
}

template <class T>
cudaError_t cudaFuncSetCacheConfig(T* func, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void*)func, config);
}

template <class T>
cudaError_t cudaFuncSetSharedMemConfig(T* func, cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void*)func, config);
}

template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T func, int blockSize, size_t shared) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)func, blockSize, shared);
}

template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, T func, int blockSize,
                                                                   size_t shared, unsigned flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void*)func, blockSize,
                                                                  shared, flags);
}

/// Finds the largest block that keeps the most threads resident, and the grid of them that fills the device.
template <class SharedBytes, class T>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* minGridSize, int* blockSize, T func,
                                                           SharedBytes shared_bytes_for,
                                                           int blockSizeLimit = 0) {
  if (minGridSize == nullptr || blockSize == nullptr) return cudaErrorInvalidValue;
  cudaDeviceProp device;
  cudaFuncAttributes kernel;
  if (const cudaError_t error = ::cudaGetDeviceProperties(&device, 0)) return error;
  if (const cudaError_t error = ::cudaFuncGetAttributes(&kernel, (const void*)func)) return error;

  const bool is_limited = blockSizeLimit > 0 && blockSizeLimit < kernel.maxThreadsPerBlock;
  int most_threads = 0;
  *minGridSize = *blockSize = 0;
  for (int size = is_limited ? blockSizeLimit : kernel.maxThreadsPerBlock; size > 0;
       size = (size - 1) / device.warpSize * device.warpSize) {
    int blocks = 0;
    if (const cudaError_t error = ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &blocks, (const void*)func, size, shared_bytes_for(size)))
      return error;
    if (blocks * size <= most_threads) continue;
    most_threads = blocks * size;
    *minGridSize = blocks * device.multiProcessorCount;
    *blockSize = size;
  }
  return cudaSuccess;
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* minGridSize, int* blockSize, T func, size_t shared = 0,
                                               int blockSizeLimit = 0) {
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      minGridSize, blockSize, func, [shared](int) { return shared; }, blockSizeLimit);
}

#endif
