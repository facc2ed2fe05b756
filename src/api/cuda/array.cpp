#include "api/cuda/array.hpp"

#include <algorithm>

#include "api/common/pitches.hpp"
#include "api/cuda/device_info.hpp"

namespace gridsan::cuda {
namespace {

std::optional<ChannelType> channel_type(cudaChannelFormatKind kind, int bits) {
  using enum ChannelType;
  struct Format {
    cudaChannelFormatKind kind;
    ChannelType type;
  };
  constexpr std::array formats{
      Format{cudaChannelFormatKindSigned, sint8},    Format{cudaChannelFormatKindSigned, sint16},
      Format{cudaChannelFormatKindSigned, sint32},   Format{cudaChannelFormatKindUnsigned, uint8},
      Format{cudaChannelFormatKindUnsigned, uint16}, Format{cudaChannelFormatKindUnsigned, uint32},
      Format{cudaChannelFormatKindFloat, float16},   Format{cudaChannelFormatKindFloat, float32}};
  for (const Format& format : formats)
    if (format.kind == kind && std::cmp_equal(8 * channel_bytes(format.type), bits)) return format.type;
  return std::nullopt;
}

ImageShape shape_of(cudaExtent extent, unsigned flags) {
  require(extent.width != 0, cudaErrorInvalidValue, "the width is 0");
  const bool is_layered = (flags & cudaArrayLayered) != 0;
  if ((flags & cudaArrayCubemap) != 0) {
    require(extent.width == extent.height && (is_layered ? extent.depth % 6 == 0 : extent.depth == 6),
            cudaErrorInvalidValue, "a cubemap has square faces, and a depth of 6 for each cube");
  } else if (!is_layered) {
    if (extent.depth == 0) return extent.height == 0 ? ImageShape::line : ImageShape::plane;
    require(extent.height != 0, cudaErrorInvalidValue, "the height is 0, but the depth is not");
    return ImageShape::volume;
  }
  require(extent.depth != 0, cudaErrorInvalidValue, "the array has no layers");
  return extent.height == 0 ? ImageShape::line_array : ImageShape::plane_array;
}

void allocate_array(cudaArray_t* out, const cudaChannelFormatDesc* desc, cudaExtent extent, unsigned flags) {
  require_flags(flags,
                cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather);
  cudaArray_t& array = result(out);
  const cudaChannelFormatDesc format = take(desc, "the channel descriptor");
  ImageLayout image = layout_of(format);
  image.shape = shape_of(extent, flags);
  image.width = extent.width;
  image.height = std::max<std::uint64_t>(extent.height, 1);
  image.depth = std::max<std::uint64_t>(extent.depth, 1);
  const Dim3 limit = largest_texture(image.shape);
  require(image.width <= limit[0] && image.height <= limit[1] && image.depth <= limit[2],
          cudaErrorInvalidValue, "an array of {}x{}x{} is over the limit of {}x{}x{}", image.width,
          image.height, image.depth, limit[0], limit[1], limit[2]);
  image.row_pitch = image.width * image.texel_bytes();
  image.slice_pitch = image.row_pitch * image.height;
  array = static_cast<cudaArray_t>(
      allocate({.source = Source::array, .flags = flags, .array = {.format = format, .extent = extent}},
               {.size = image.slice_pitch * image.depth, .image = image}));
}

}  // namespace

Allocation require_array(cudaArray_const_t array, std::string_view what) {
  const auto found = find_allocation(array);
  if (found) found->require_live(what);
  require(found && found->purpose.source == Source::array && found->address == address_of(array),
          cudaErrorInvalidResourceHandle, "{} is not from cudaMallocArray or cudaMalloc3DArray", what);
  return *found;
}

ImageLayout layout_of(const cudaChannelFormatDesc& format) {
  if (format.f > cudaChannelFormatKindNone)
    refuse_unsupported("gridsan's textures hold plain integers and floats only");
  const bool has_two = format.y == format.x;
  const bool has_four = has_two && format.z == format.x && format.w == format.x;
  const std::optional<ChannelType> type = channel_type(format.f, format.x);
  if (!type || !(has_four || (format.z == 0 && format.w == 0 && (has_two || format.y == 0))))
    refuse(cudaErrorInvalidChannelDescriptor,
           {.message = fmt::format("no texture has channels of {}, {}, {} and {} bits of this kind", format.x,
                                   format.y, format.z, format.w),
            .help = "use 1, 2 or 4 equal channels: integers of 8, 16 or 32 bits, or floats of 16 or 32"});
  ImageLayout image{.order = has_two ? ChannelOrder::rg : ChannelOrder::r, .type = *type};
  if (has_four) image.order = ChannelOrder::rgba;
  return image;
}

extern "C" {

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind f) {
  return {x, y, z, w, f};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* desc, size_t width,
                            size_t height, unsigned flags) {
  return api_call(__func__, [&] { allocate_array(array, desc, {width, height, 0}, flags); });
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* desc, cudaExtent extent,
                              unsigned flags) {
  return api_call(__func__, [&] { allocate_array(array, desc, extent, flags); });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return api_call(__func__, [&] {
    if (array == nullptr) return;
    const Allocation allocation = require_freeable(array, {Source::array});
    wait_for_device();
    release(allocation);
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* desc, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  return api_call(__func__, [&] {
    const Allocation allocation = require_array(array, "the array");
    if (desc != nullptr) result(desc) = allocation.purpose.array.format;
    if (extent != nullptr) result(extent) = allocation.purpose.array.extent;
    if (flags != nullptr) result(flags) = allocation.purpose.flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* desc, cudaArray_const_t array) {
  return api_call(__func__, [&] { result(desc) = require_array(array, "the array").purpose.array.format; });
}

}  // extern "C"

}  // namespace gridsan::cuda
