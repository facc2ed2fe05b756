#include <algorithm>
#include <bit>

#include "api/metal/execution.hpp"
#include "api/metal/resource.hpp"
#include "runtime/device.hpp"
#include "symbols/host_caller.hpp"

using namespace gridsan;
using namespace gridsan::metal;

namespace {

struct Format {
  MTLPixelFormat format;
  ChannelOrder order;
  ChannelType type;
};

#define GRIDSAN_FORMATS(Bits, type)                                    \
  {MTLPixelFormatR##Bits, ChannelOrder::r, ChannelType::type},         \
      {MTLPixelFormatRG##Bits, ChannelOrder::rg, ChannelType::type}, { \
    MTLPixelFormatRGBA##Bits, ChannelOrder::rgba, ChannelType::type    \
  }

constexpr Format formats[] = {
    GRIDSAN_FORMATS(8Unorm, unorm8),
    GRIDSAN_FORMATS(8Snorm, snorm8),
    GRIDSAN_FORMATS(8Uint, uint8),
    GRIDSAN_FORMATS(8Sint, sint8),
    GRIDSAN_FORMATS(16Unorm, unorm16),
    GRIDSAN_FORMATS(16Snorm, snorm16),
    GRIDSAN_FORMATS(16Uint, uint16),
    GRIDSAN_FORMATS(16Sint, sint16),
    GRIDSAN_FORMATS(16Float, float16),
    GRIDSAN_FORMATS(32Uint, uint32),
    GRIDSAN_FORMATS(32Sint, sint32),
    GRIDSAN_FORMATS(32Float, float32),
    {MTLPixelFormatA8Unorm, ChannelOrder::a, ChannelType::unorm8},
    {MTLPixelFormatBGRA8Unorm, ChannelOrder::bgra, ChannelType::unorm8},
    {MTLPixelFormatRGBA8Unorm_sRGB, ChannelOrder::srgba, ChannelType::unorm8},
    {MTLPixelFormatDepth16Unorm, ChannelOrder::depth, ChannelType::unorm16},
    {MTLPixelFormatDepth32Float, ChannelOrder::depth, ChannelType::float32},
};

struct Shape {
  MTLTextureType type;
  ImageShape shape;
  std::string_view name;
  Dim3 most;  ///< Width, height, and depth or layers.
};

constexpr Shape shapes[] = {
    {MTLTextureType1D, ImageShape::line, "texture1d", {16384, 1, 1}},
    {MTLTextureType1DArray, ImageShape::line_array, "texture1d_array", {16384, 1, 2048}},
    {MTLTextureType2D, ImageShape::plane, "texture2d", {16384, 16384, 1}},
    {MTLTextureType2DArray, ImageShape::plane_array, "texture2d_array", {16384, 16384, 2048}},
    {MTLTextureType3D, ImageShape::volume, "texture3d", {2048, 2048, 2048}},
    {MTLTextureTypeTextureBuffer, ImageShape::line_buffer, "texture_buffer", {1U << 28U, 1, 1}},
};

/// With no gaps between its rows.
ImageLayout layout_of(MTLTextureDescriptor* descriptor) {
  require(descriptor.pixelFormat != MTLPixelFormatInvalid, "the pixel format is MTLPixelFormatInvalid");
  const auto* const format = std::ranges::find(formats, descriptor.pixelFormat, &Format::format);
  if (format == std::end(formats))
    refuse_unsupported(fmt::format("the pixel format {}, which is packed, compressed or sRGB",
                                   NSUInteger{descriptor.pixelFormat}));
  const auto* const shape = std::ranges::find(shapes, descriptor.textureType, &Shape::type);
  if (shape == std::end(shapes) || descriptor.sampleCount > 1)
    refuse_unsupported("cube and multisample textures");

  const bool is_volume = shape->shape == ImageShape::volume;
  require((is_volume ? descriptor.arrayLength : descriptor.depth) == 1, "the `{}` of a {} must be 1",
          is_volume ? "arrayLength" : "depth", shape->name);
  const Dim3 size{descriptor.width, descriptor.height, is_volume ? descriptor.depth : descriptor.arrayLength};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    require(size[axis] != 0 && size[axis] <= shape->most[axis],
            "a {} must be from 1x1x1 to {}x{}x{}, but this is {}x{}x{}", shape->name, shape->most[0],
            shape->most[1], shape->most[2], size[0], size[1], size[2]);
  }
  ImageLayout layout{shape->shape, format->order, format->type, size[0], size[1], size[2]};
  layout.row_pitch = layout.width * layout.texel_bytes();
  layout.slice_pitch = layout.row_pitch * layout.height;
  return layout;
}

}  // namespace

std::string_view metal::texture_type_name(ImageShape shape) {
  return std::ranges::find(shapes, shape, &Shape::shape)->name;
}

NSUInteger metal::texture_bytes(MTLTextureDescriptor* descriptor) {
  const ImageLayout layout = layout_of(checked<MTLTextureDescriptor>(descriptor, "the descriptor"));
  return layout.slice_pitch * layout.depth;
}

Pitches metal::checked_pitches(const Dim3& extent, NSUInteger bytes_per_row, NSUInteger bytes_per_image) {
  const auto [row, rows, images] = extent;
  require(bytes_per_row >= row || (bytes_per_row == 0 && rows <= 1),
          "`bytesPerRow` is {}, but a row of the region has {} bytes", bytes_per_row, row);
  const std::uint64_t image = multiply_add(std::max(row, bytes_per_row), rows);
  require(bytes_per_image >= image || images <= 1,
          "`bytesPerImage` is {}, but an image of the region has {} bytes", bytes_per_image, image);
  return {bytes_per_row, bytes_per_image};
}

@implementation MTLTextureDescriptor

GRIDSAN_OPTION_GETTERS
GRIDSAN_OPTION_SETTERS

- (instancetype)init {
  _textureType = MTLTextureType2D;
  _pixelFormat = MTLPixelFormatRGBA8Unorm;
  _width = _height = _depth = _arrayLength = _mipmapLevelCount = _sampleCount = 1;
  _usage = MTLTextureUsageShaderRead;
  _resourceOptions = MTLResourceStorageModeManaged;
  _allowGPUOptimizedContents = YES;
  return self;
}

+ (MTLTextureDescriptor*)texture2DDescriptorWithPixelFormat:(MTLPixelFormat)format
                                                      width:(NSUInteger)width
                                                     height:(NSUInteger)height
                                                  mipmapped:(BOOL)mipmapped {
  MTLTextureDescriptor* const descriptor = [self new];
  descriptor.pixelFormat = format;
  descriptor.width = width;
  descriptor.height = height;
  if (mipmapped) descriptor.mipmapLevelCount = std::bit_width(std::max(width, height));
  return descriptor;
}

+ (MTLTextureDescriptor*)textureBufferDescriptorWithPixelFormat:(MTLPixelFormat)format
                                                          width:(NSUInteger)width
                                                resourceOptions:(MTLResourceOptions)options
                                                          usage:(MTLTextureUsage)usage {
  MTLTextureDescriptor* const descriptor = [self texture2DDescriptorWithPixelFormat:format
                                                                              width:width
                                                                             height:1
                                                                          mipmapped:NO];
  descriptor.textureType = MTLTextureTypeTextureBuffer;
  descriptor.resourceOptions = options;
  descriptor.usage = usage;
  return descriptor;
}

- (id)copyWithZone:(NSZone*)zone {
  MTLTextureDescriptor* const copy =
      [MTLTextureDescriptor textureBufferDescriptorWithPixelFormat:_pixelFormat
                                                             width:_width
                                                   resourceOptions:_resourceOptions
                                                             usage:_usage];
  copy.textureType = _textureType;
  copy.height = _height;
  copy.depth = _depth;
  copy.arrayLength = _arrayLength;
  copy.mipmapLevelCount = _mipmapLevelCount;
  copy.sampleCount = _sampleCount;
  copy.allowGPUOptimizedContents = _allowGPUOptimizedContents;
  return copy;
}

@end

@implementation MTLTexture {
  MTLTextureDescriptor* descriptor_;
}

- (ImageLayout)adopt:(MTLTextureDescriptor*)descriptor {
  descriptor_ = [checked<MTLTextureDescriptor>(descriptor, "the descriptor") copy];
  const ImageLayout layout = layout_of(descriptor_);
  if (descriptor.mipmapLevelCount > 1)
    report_unsupported("mipmaps", "kernels see the texture's first level alone");
  return layout;
}

- (instancetype)initWithDescriptor:(MTLTextureDescriptor*)descriptor heap:(MTLHeap*)heap {
  const ImageLayout layout = [self adopt:descriptor];
  const std::uint64_t size = texture_bytes(descriptor);
  self.resourceOptions = descriptor.resourceOptions;
  [self own:MemoryObject{.storage = std::make_shared<Storage>(size), .size = size, .image = layout}
       heap:heap];
  return self;
}

- (instancetype)initWithDescriptor:(MTLTextureDescriptor*)descriptor
                            buffer:(MTLBuffer*)buffer
                            offset:(NSUInteger)offset
                       bytesPerRow:(NSUInteger)row_pitch {
  ImageLayout layout = [self adopt:descriptor];
  require(layout.shape == ImageShape::plane || layout.shape == ImageShape::line_buffer,
          "only a texture2d or a texture_buffer can lie in a buffer");
  require(offset % row_alignment == 0 && (layout.height == 1 || row_pitch % row_alignment == 0),
          "the offset and `bytesPerRow` must be multiples of {}", row_alignment);
  checked_pitches({layout.row_pitch, layout.height, 1}, row_pitch, 0);
  if (layout.height > 1) layout.row_pitch = row_pitch;
  layout.slice_pitch = multiply_add(layout.row_pitch, layout.height);
  [buffer placeAt:offset size:layout.slice_pitch];
  return [self initAsPartOf:buffer layout:layout offset:offset];
}

- (instancetype)initAsPartOf:(MTLResource*)whole layout:(const ImageLayout&)layout offset:(NSUInteger)offset {
  memory_ = simulator().allocate({.storage = whole->memory_->storage,
                                  .offset = whole->memory_->offset + offset,
                                  .size = layout.slice_pitch * layout.depth,
                                  .image = layout,
                                  .created = host_caller()});
  parent_ = whole->parent_ != nil ? whole->parent_ : whole;
  self.resourceOptions = whole.resourceOptions;
  return self;
}

- (MTLTextureType)textureType {
  return descriptor_.textureType;
}
- (MTLPixelFormat)pixelFormat {
  return descriptor_.pixelFormat;
}
- (NSUInteger)width {
  return descriptor_.width;
}
- (NSUInteger)height {
  return descriptor_.height;
}
- (NSUInteger)depth {
  return descriptor_.depth;
}
- (NSUInteger)arrayLength {
  return descriptor_.arrayLength;
}
- (NSUInteger)mipmapLevelCount {
  return descriptor_.mipmapLevelCount;
}
- (NSUInteger)sampleCount {
  return descriptor_.sampleCount;
}
- (MTLTextureUsage)usage {
  return descriptor_.usage;
}
- (MTLResourceID)gpuResourceID {
  return {memory_->address};
}

- (Dim3)extentOf:(MTLSize)size {
  return {size.width * memory_->image->texel_bytes(), size.height, size.depth};
}

- (Place)placeOf:(MTLRegion)region level:(NSUInteger)level slice:(NSUInteger)slice {
  require(level < self.mipmapLevelCount, "there is no mipmap level {}", level);
  if (level != 0) refuse_unsupported("mipmaps");
  require(slice < self.arrayLength, "there is no slice {}: the `arrayLength` is {}", slice, self.arrayLength);
  const auto [x, y, z] = region.origin;
  const auto [width, height, depth] = region.size;
  if (multiply_add(1, x, width) > self.width || multiply_add(1, y, height) > self.height ||
      multiply_add(1, z, depth) > self.depth) {
    refuse(refused,
           {.kind = Kind::out_of_bounds,
            .message = fmt::format("a region of {}x{}x{} at ({}, {}, {}) goes outside a texture of {}x{}x{}",
                                   width, height, depth, x, y, z, self.width, self.height, self.depth),
            .mentions = {{memory_->created, "allocated here"}},
            .help = "a region counts texels, not bytes"});
  }
  const ImageLayout& layout = *memory_->image;
  return {
      .memory = memory_,
      .offset = offset_of({x * layout.texel_bytes(), y, z + slice}, {layout.row_pitch, layout.slice_pitch}),
      .row_pitch = layout.row_pitch,
      .slice_pitch = layout.slice_pitch};
}

/// From the host's bytes to the region.
- (CopyCommand)transferOf:(MTLRegion)region
                    level:(NSUInteger)level
                    slice:(NSUInteger)slice
                    bytes:(const void*)bytes
                  pitches:(Pitches)given {
  require_host_access(self, "go through a shared buffer with a blit encoder");
  require(bytes != nullptr, "the pointer is null");
  Place texels = [self placeOf:region level:level slice:slice];
  const Dim3 extent = [self extentOf:region.size];
  const Pitches pitches = checked_pitches(extent, given.row, given.slice);
  return {{.host = static_cast<std::byte*>(const_cast<void*>(bytes)),
           .row_pitch = pitches.row,
           .slice_pitch = pitches.slice},
          std::move(texels),
          extent};
}

- (void)replaceRegion:(MTLRegion)region
          mipmapLevel:(NSUInteger)level
            withBytes:(const void*)bytes
          bytesPerRow:(NSUInteger)row_pitch {
  [self replaceRegion:region mipmapLevel:level slice:0 withBytes:bytes bytesPerRow:row_pitch bytesPerImage:0];
}

- (void)replaceRegion:(MTLRegion)region
          mipmapLevel:(NSUInteger)level
                slice:(NSUInteger)slice
            withBytes:(const void*)bytes
          bytesPerRow:(NSUInteger)row_pitch
        bytesPerImage:(NSUInteger)image_pitch {
  guarded_call("replaceRegion", [&] {
    copy_now([self transferOf:region
                        level:level
                        slice:slice
                        bytes:bytes
                      pitches:Pitches{row_pitch, image_pitch}]);
  });
}

- (void)getBytes:(void*)bytes
     bytesPerRow:(NSUInteger)row_pitch
      fromRegion:(MTLRegion)region
     mipmapLevel:(NSUInteger)level {
  [self getBytes:bytes bytesPerRow:row_pitch bytesPerImage:0 fromRegion:region mipmapLevel:level slice:0];
}

- (void)getBytes:(void*)bytes
      bytesPerRow:(NSUInteger)row_pitch
    bytesPerImage:(NSUInteger)image_pitch
       fromRegion:(MTLRegion)region
      mipmapLevel:(NSUInteger)level
            slice:(NSUInteger)slice {
  guarded_call("getBytes", [&] {
    CopyCommand copy = [self transferOf:region
                                  level:level
                                  slice:slice
                                  bytes:bytes
                                pitches:Pitches{row_pitch, image_pitch}];
    std::swap(copy.from, copy.to);
    copy_now(copy);
  });
}

- (id<MTLTexture>)newTextureViewWithPixelFormat:(MTLPixelFormat)format {
  return [self newTextureViewWithPixelFormat:format
                                 textureType:self.textureType
                                      levels:NSMakeRange(0, 1)
                                      slices:NSMakeRange(0, self.arrayLength)];
}

- (id<MTLTexture>)newTextureViewWithPixelFormat:(MTLPixelFormat)format
                                    textureType:(MTLTextureType)type
                                         levels:(NSRange)levels
                                         slices:(NSRange)slices {
  return api_call(_cmd, [&] {
    require(multiply_add(1, slices.location, slices.length) <= self.arrayLength,
            "the slices go past the `arrayLength` of {}", self.arrayLength);
    const Place start = [self placeOf:MTLRegion {} level:levels.location slice:slices.location];
    MTLTexture* const view = [MTLTexture alloc];
    view->descriptor_ = [descriptor_ copy];
    view->descriptor_.pixelFormat = format;
    view->descriptor_.textureType = type;
    view->descriptor_.arrayLength = slices.length;
    ImageLayout layout = layout_of(view->descriptor_);
    require(layout.texel_bytes() == memory_->image->texel_bytes(),
            "a view's texels must be as large as the texture's");
    layout.row_pitch = start.row_pitch;
    layout.slice_pitch = start.slice_pitch;
    return [view initAsPartOf:self layout:layout offset:start.offset];
  });
}

@end
