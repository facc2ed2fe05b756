// Texture and surface objects. Each is a view of its memory, with an address of its own.
#include <gridsan/texture_handle.h>

#include <algorithm>
#include <map>

#include "api/cuda/array.hpp"
#include "api/cuda/copy.hpp"
#include "api/cuda/device_info.hpp"

namespace gridsan::cuda {
namespace {

struct View {
  Memory image;
  cudaResourceDesc resource{};
  cudaTextureDesc sampling{};
};

using Views = std::map<std::uint64_t, View>;

Memory view_array(cudaArray_t array, bool is_surface) {
  const Allocation allocation = require_array(array, "the array");
  return allocate_view(
      allocation, {.size = allocation.size, .kernel_writes = is_surface, .image = allocation.memory->image});
}

Memory view_linear(const void* pointer, ImageLayout image) {
  require(image.width != 0 && image.height != 0, cudaErrorInvalidValue, "the texture has no texels");
  const Dim3 extent{multiply_add(image.width, image.texel_bytes()), image.height, 1};
  const Side side = pitched_side(rows_at(pointer, image.row_pitch), "the texture", extent[0]);
  require(side.allocation.has_value(), cudaErrorInvalidValue, "the texture is in ordinary host memory");
  side.require_inside(extent);
  const std::uint64_t offset = side.address - side.allocation->address;
  require(offset % texture_alignment == 0, cudaErrorInvalidValue,
          "the texture starts at offset {}, which is no multiple of the device's textureAlignment of {}",
          offset, texture_alignment);
  image.slice_pitch = span_of(extent, side.pitches);
  return allocate_view(*side.allocation,
                       {.offset = offset, .size = image.slice_pitch, .kernel_writes = false, .image = image});
}

Memory view_texture(const cudaResourceDesc& resource) {
  switch (resource.resType) {
    case cudaResourceTypeArray: return view_array(resource.res.array.array, false);
    case cudaResourceTypeMipmappedArray: refuse_unsupported("gridsan has no mipmaps");
    case cudaResourceTypeLinear: {
      ImageLayout image = layout_of(resource.res.linear.desc);
      image.shape = ImageShape::line_buffer;
      image.row_pitch = resource.res.linear.sizeInBytes;
      image.width = image.row_pitch / image.texel_bytes();
      return view_linear(resource.res.linear.devPtr, image);
    }
    case cudaResourceTypePitch2D: {
      const auto& rows = resource.res.pitch2D;
      require(rows.pitchInBytes % texture_pitch_alignment == 0, cudaErrorInvalidValue,
              "the pitch of {} is no multiple of the device's texturePitchAlignment of {}", rows.pitchInBytes,
              texture_pitch_alignment);
      ImageLayout image = layout_of(rows.desc);
      image.width = rows.width;
      image.height = rows.height;
      image.row_pitch = rows.pitchInBytes;
      return view_linear(rows.devPtr, image);
    }
  }
  refuse(cudaErrorInvalidValue,
         {.message = "`resType` is no cudaResourceType", .help = "zero the descriptor, then set its type"});
}

__gridsan::TextureModes modes_of(const cudaTextureDesc& sampling, const ImageLayout& image) {
  const bool holds_floats = image.type == ChannelType::float16 || image.type == ChannelType::float32;
  const bool as_fractions = sampling.readMode == cudaReadModeNormalizedFloat && !holds_floats;
  require(!as_fractions || channel_bytes(image.type) < 4, cudaErrorInvalidNormSetting,
          "32-bit integers cannot be read as normalized floats");
  const __gridsan::TextureModes modes{
      .address = {sampling.addressMode[0], sampling.addressMode[1], sampling.addressMode[2]},
      .normalized_coordinates = sampling.normalizedCoords != 0,
      .linear = sampling.filterMode == cudaFilterModeLinear && image.shape != ImageShape::line_buffer,
      .normalized_floats = as_fractions,
      .srgb = sampling.sRGB != 0};
  require(!modes.linear || holds_floats || as_fractions, cudaErrorInvalidFilterSetting,
          "linear filtering needs a texture that is read as floats");
  if (std::ranges::count(sampling.addressMode, cudaAddressModeBorder) != 0 &&
      std::ranges::any_of(sampling.borderColor, [](float channel) { return channel != 0; }))
    report({.kind = Kind::unsupported, .message = "gridsan has no border colour: the border reads as zero"});
  return modes;
}

View live_view(std::uint64_t handle) {
  if (const auto views = lock_global<Views>(); views->contains(handle)) return views->at(handle);
  const auto image = simulator().find(handle);
  if (image && !image->storage)
    refuse(cudaErrorInvalidValue,
           {.kind = Kind::use_after_free,
            .message = "the object has been destroyed",
            .mentions = {{image->freed, "destroyed here"}, {image->created, "created here"}}});
  refuse(cudaErrorInvalidValue,
         {.message = "what is passed is no texture or surface object that the program created"});
}

void destroy_view(std::uint64_t handle) {
  if (handle == 0) return;
  const View view = live_view(handle);
  wait_for_device();
  simulator().free(view.image, host_caller());
  lock_global<Views>()->erase(handle);
}

}  // namespace

extern "C" {

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const cudaResourceViewDesc* view) {
  return api_call(__func__, [&] {
    if (view != nullptr) refuse_unsupported("gridsan has no resource views");
    View made{.resource = take(resource, "the resource descriptor"),
              .sampling = take(sampling, "the texture descriptor")};
    made.image = view_texture(made.resource);
    const std::uint64_t handle =
        __gridsan::texture_handle(made.image->address, modes_of(made.sampling, *made.image->image));
    result(texture) = handle;
    lock_global<Views>()->emplace(handle, std::move(made));
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface, const cudaResourceDesc* resource) {
  return api_call(__func__, [&] {
    View made{.resource = take(resource, "the resource descriptor")};
    require(made.resource.resType == cudaResourceTypeArray, cudaErrorInvalidValue,
            "a surface must be made of an array");
    made.image = view_array(made.resource.res.array.array, true);
    const std::uint64_t handle = made.image->address;
    result(surface) = handle;
    lock_global<Views>()->emplace(handle, std::move(made));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return api_call(__func__, [&] { destroy_view(texture); });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return api_call(__func__, [&] { destroy_view(surface); });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t texture) {
  return api_call(__func__, [&] { result(resource) = live_view(texture).resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling, cudaTextureObject_t texture) {
  return api_call(__func__, [&] { result(sampling) = live_view(texture).sampling; });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t surface) {
  return api_call(__func__, [&] { result(resource) = live_view(surface).resource; });
}

}  // extern "C"

}  // namespace gridsan::cuda
