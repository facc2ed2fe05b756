// Copies that can have an array on a side.
#include <algorithm>

#include "api/cuda/array.hpp"
#include "api/cuda/copy.hpp"

namespace gridsan::cuda {
namespace {

/// The first of `origin` and of `extent` counts bytes.
Side array_side(cudaArray_const_t array, std::string_view what, const Dim3& origin, const Dim3& extent) {
  const Allocation allocation = require_array(array, what);
  const ImageLayout& image = *allocation.memory->image;
  const Dim3 size{image.row_pitch, image.height, image.depth};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (multiply_add(origin.at(axis), 1, extent.at(axis)) <= size.at(axis)) continue;
    constexpr std::array units{"bytes in a row", "rows", "slices"};
    refuse(cudaErrorInvalidValue,
           {.kind = Kind::out_of_bounds,
            .message = fmt::format("{} takes {} {} from {}, in an array that has {}", what, extent.at(axis),
                                   units.at(axis), origin.at(axis), size.at(axis)),
            .mentions = {{allocation.created, "allocated here"}}});
  }
  return linear_side(array, what, {.row = image.row_pitch, .slice = image.slice_pitch}, origin);
}

/// A run of bytes that goes on from one row to the next.
Side array_run(cudaArray_const_t array, std::string_view what, size_t x, size_t y) {
  return array_side(array, what, {x, y, 0}, {1, 1, 1});
}

void copy_run_to(cudaArray_t dst, size_t x, size_t y, const void* src, size_t count, cudaMemcpyKind kind,
                 Timing timing) {
  if (count != 0)
    copy(array_run(dst, destination, x, y), linear_side(src, source), {count, 1, 1}, kind, timing);
}

void copy_run_from(void* dst, cudaArray_const_t src, size_t x, size_t y, size_t count, cudaMemcpyKind kind,
                   Timing timing) {
  if (count != 0)
    copy(linear_side(dst, destination), array_run(src, source, x, y), {count, 1, 1}, kind, timing);
}

/// One side as cudaMemcpy3D has it, but with a position in bytes.
struct End {
  cudaArray_const_t array = nullptr;
  cudaPitchedPtr linear{};
  Dim3 origin{};

  [[nodiscard]] Side side(std::string_view what, const Dim3& extent) const {
    if (array != nullptr) return array_side(array, what, origin, extent);
    require(extent[2] == 1 || linear.ysize >= extent[1], cudaErrorInvalidValue,
            "a slice of {} has {} rows, but the copy takes {}", what, linear.ysize, extent[1]);
    return pitched_side(linear, what, extent[0], origin);
  }
};

End in_array(cudaArray_const_t array, size_t x, size_t y) { return {.array = array, .origin = {x, y, 0}}; }

End in_rows(const void* pointer, size_t pitch) { return {.linear = rows_at(pointer, pitch)}; }

void copy_box(const End& to, const End& from, const Dim3& extent, cudaMemcpyKind kind, Timing timing) {
  if (std::ranges::min(extent) != 0)
    copy(to.side(destination, extent), from.side(source, extent), extent, kind, timing);
}

/// Positions in an array count its texels, and so does the width if either side is one.
void copy_3d(const cudaMemcpy3DParms* parameters, Timing timing) {
  const cudaMemcpy3DParms& given = take(parameters, "the pointer to the parameters");
  std::uint64_t width_unit = 1;
  const auto end = [&](cudaArray_t array, const cudaPitchedPtr& linear, cudaPos at, std::string_view what) {
    require(array == nullptr || linear.ptr == nullptr, cudaErrorInvalidValue,
            "{} is given both as an array and as a pointer; zero the parameters first", what);
    if (array != nullptr) {
      width_unit = require_array(array, what).memory->image->texel_bytes();
      at.x = multiply_add(at.x, width_unit);
    }
    return End{.array = array, .linear = linear, .origin = {at.x, at.y, at.z}};
  };
  const End to = end(given.dstArray, given.dstPtr, given.dstPos, destination);
  const End from = end(given.srcArray, given.srcPtr, given.srcPos, source);
  copy_box(to, from, {multiply_add(given.extent.width, width_unit), given.extent.height, given.extent.depth},
           given.kind, timing);
}

}  // namespace

extern "C" {

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* p) {
  return api_call(__func__, [&] { copy_3d(p, {}); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* p, cudaStream_t stream) {
  return api_call(__func__, [&] { copy_3d(p, async(stream)); });
}

cudaError_t cudaMemcpyToArray(cudaArray_t dst, size_t x, size_t y, const void* src, size_t count,
                              cudaMemcpyKind kind) {
  return api_call(__func__, [&] { copy_run_to(dst, x, y, src, count, kind, {}); });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void* src, size_t count,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return api_call(__func__, [&] { copy_run_to(dst, x, y, src, count, kind, async(stream)); });
}

cudaError_t cudaMemcpyFromArray(void* dst, cudaArray_const_t src, size_t x, size_t y, size_t count,
                                cudaMemcpyKind kind) {
  return api_call(__func__, [&] { copy_run_from(dst, src, x, y, count, kind, {}); });
}

cudaError_t cudaMemcpyFromArrayAsync(void* dst, cudaArray_const_t src, size_t x, size_t y, size_t count,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return api_call(__func__, [&] { copy_run_from(dst, src, x, y, count, kind, async(stream)); });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, size_t x, size_t y, const void* src, size_t spitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return api_call(__func__,
                  [&] { copy_box(in_array(dst, x, y), in_rows(src, spitch), {width, height, 1}, kind, {}); });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t dst, size_t x, size_t y, const void* src, size_t spitch,
                                     size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return api_call(__func__, [&] {
    copy_box(in_array(dst, x, y), in_rows(src, spitch), {width, height, 1}, kind, async(stream));
  });
}

cudaError_t cudaMemcpy2DFromArray(void* dst, size_t dpitch, cudaArray_const_t src, size_t x, size_t y,
                                  size_t width, size_t height, cudaMemcpyKind kind) {
  return api_call(__func__,
                  [&] { copy_box(in_rows(dst, dpitch), in_array(src, x, y), {width, height, 1}, kind, {}); });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* dst, size_t dpitch, cudaArray_const_t src, size_t x, size_t y,
                                       size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return api_call(__func__, [&] {
    copy_box(in_rows(dst, dpitch), in_array(src, x, y), {width, height, 1}, kind, async(stream));
  });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t dst_x, size_t dst_y, cudaArray_const_t src,
                                     size_t src_x, size_t src_y, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
  return api_call(__func__, [&] {
    copy_box(in_array(dst, dst_x, dst_y), in_array(src, src_x, src_y), {width, height, 1}, kind, {});
  });
}

}  // extern "C"

}  // namespace gridsan::cuda
