// Copies and sets of linear memory, and of variables.
#include "api/cuda/copy.hpp"
#include "api/cuda/module.hpp"

namespace gridsan::cuda {
namespace {

void copy_bytes(void* dst, const void* src, size_t count, cudaMemcpyKind kind, Timing timing) {
  if (count != 0) copy(linear_side(dst, destination), linear_side(src, source), {count, 1, 1}, kind, timing);
}

void copy_between_peers(void* dst, int dst_device, const void* src, int src_device, size_t count,
                        Timing timing) {
  require_device(dst_device);
  require_device(src_device);
  copy_bytes(dst, src, count, cudaMemcpyDeviceToDevice, timing);
}

void copy_rows(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
               cudaMemcpyKind kind, Timing timing) {
  if (width == 0 || height == 0) return;
  copy(pitched_side(rows_at(dst, dpitch), destination, width),
       pitched_side(rows_at(src, spitch), source, width), {width, height, 1}, kind, timing);
}

void fill_box(const cudaPitchedPtr& memory, int value, cudaExtent extent, Timing timing) {
  if (extent.width == 0 || extent.height == 0 || extent.depth == 0) return;
  fill(pitched_side(memory, destination, extent.width), value, {extent.width, extent.height, extent.depth},
       timing);
}

Side variable_side(const void* symbol, std::string_view what, size_t offset) {
  return linear_side(pointer_to(find_variable(symbol)->address), what, {}, {offset, 0, 0});
}

void copy_to_variable(const void* symbol, const void* src, size_t count, size_t offset, cudaMemcpyKind kind,
                      Timing timing) {
  if (count != 0)
    copy(variable_side(symbol, destination, offset), linear_side(src, source), {count, 1, 1}, kind, timing);
}

void copy_from_variable(void* dst, const void* symbol, size_t count, size_t offset, cudaMemcpyKind kind,
                        Timing timing) {
  if (count != 0)
    copy(linear_side(dst, destination), variable_side(symbol, source, offset), {count, 1, 1}, kind, timing);
}

}  // namespace

extern "C" {

cudaError_t cudaMemcpy(void* dst, const void* src, size_t count, cudaMemcpyKind kind) {
  return api_call(__func__, [&] { copy_bytes(dst, src, count, kind, {}); });
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return api_call(__func__, [&] { copy_bytes(dst, src, count, kind, async(stream)); });
}

cudaError_t cudaMemcpyPeer(void* dst, int dst_device, const void* src, int src_device, size_t count) {
  return api_call(__func__, [&] { copy_between_peers(dst, dst_device, src, src_device, count, {}); });
}

cudaError_t cudaMemcpyPeerAsync(void* dst, int dst_device, const void* src, int src_device, size_t count,
                                cudaStream_t stream) {
  return api_call(__func__,
                  [&] { copy_between_peers(dst, dst_device, src, src_device, count, async(stream)); });
}

cudaError_t cudaMemcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
  return api_call(__func__, [&] { copy_rows(dst, dpitch, src, spitch, width, height, kind, {}); });
}

cudaError_t cudaMemcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return api_call(__func__, [&] { copy_rows(dst, dpitch, src, spitch, width, height, kind, async(stream)); });
}

cudaError_t cudaMemset(void* ptr, int value, size_t count) {
  return api_call(__func__, [&] { fill_box(rows_at(ptr, count), value, {count, 1, 1}, {}); });
}

cudaError_t cudaMemsetAsync(void* ptr, int value, size_t count, cudaStream_t stream) {
  return api_call(__func__, [&] { fill_box(rows_at(ptr, count), value, {count, 1, 1}, async(stream)); });
}

cudaError_t cudaMemset2D(void* ptr, size_t pitch, int value, size_t width, size_t height) {
  return api_call(__func__, [&] { fill_box(rows_at(ptr, pitch), value, {width, height, 1}, {}); });
}

cudaError_t cudaMemset2DAsync(void* ptr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return api_call(__func__, [&] { fill_box(rows_at(ptr, pitch), value, {width, height, 1}, async(stream)); });
}

cudaError_t cudaMemset3D(cudaPitchedPtr pitched, int value, cudaExtent extent) {
  return api_call(__func__, [&] { fill_box(pitched, value, extent, {}); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr pitched, int value, cudaExtent extent, cudaStream_t stream) {
  return api_call(__func__, [&] { fill_box(pitched, value, extent, async(stream)); });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* src, size_t count, size_t offset,
                               cudaMemcpyKind kind) {
  return api_call(__func__, [&] { copy_to_variable(symbol, src, count, offset, kind, {}); });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* src, size_t count, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return api_call(__func__, [&] { copy_to_variable(symbol, src, count, offset, kind, async(stream)); });
}

cudaError_t cudaMemcpyFromSymbol(void* dst, const void* symbol, size_t count, size_t offset,
                                 cudaMemcpyKind kind) {
  return api_call(__func__, [&] { copy_from_variable(dst, symbol, count, offset, kind, {}); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* dst, const void* symbol, size_t count, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return api_call(__func__, [&] { copy_from_variable(dst, symbol, count, offset, kind, async(stream)); });
}

cudaError_t cudaGetSymbolAddress(void** ptr, const void* symbol) {
  return api_call(__func__, [&] { result(ptr) = pointer_to(find_variable(symbol)->address); });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return api_call(__func__, [&] { result(size) = find_variable(symbol)->size; });
}

}  // extern "C"

}  // namespace gridsan::cuda
