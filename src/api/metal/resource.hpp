// Buffers, textures, samplers and heaps. Their initialisers, and the functions here, may refuse.
#pragma once

#include "api/common/pitches.hpp"
#include "api/metal/object.hpp"
#include "runtime/commands.hpp"

@class MTLHeap;

@interface MTLResource : MTLObject <MTLResource> {
 @public
  gridsan::Memory memory_;
  /// The resource whose memory it shares, if any.
  MTLResource* parent_;
}
@property MTLResourceOptions resourceOptions;
/// It counts towards the device's total, unless it is part of a heap.
@property(nonatomic) NSUInteger allocatedSize;
@property id<MTLHeap> heap;
/// Gives it memory of its own, which a device clears and a heap does not.
- (void)own:(gridsan::MemoryObject)object heap:(MTLHeap*)heap;
@end

@interface MTLBuffer : MTLResource <MTLBuffer>
- (instancetype)initWithLength:(NSUInteger)length options:(MTLResourceOptions)options heap:(MTLHeap*)heap;
- (instancetype)initWithBytesNoCopy:(void*)bytes
                             length:(NSUInteger)length
                            options:(MTLResourceOptions)options
                        deallocator:(void (^)(void*, NSUInteger))deallocator;
/// Refuses unless `size` bytes from `offset` lie inside it.
- (gridsan::Place)placeAt:(NSUInteger)offset size:(NSUInteger)size;
@end

@interface MTLTexture : MTLResource <MTLTexture>
- (instancetype)initWithDescriptor:(MTLTextureDescriptor*)descriptor heap:(MTLHeap*)heap;
- (instancetype)initWithDescriptor:(MTLTextureDescriptor*)descriptor
                            buffer:(MTLBuffer*)buffer
                            offset:(NSUInteger)offset
                       bytesPerRow:(NSUInteger)row_pitch;
/// Refuses unless the region lies inside it.
- (gridsan::Place)placeOf:(MTLRegion)region level:(NSUInteger)level slice:(NSUInteger)slice;
/// Bytes in a row, rows, slices.
- (gridsan::Dim3)extentOf:(MTLSize)size;
@end

@interface MTLSamplerState : MTLObject <MTLSamplerState>
- (instancetype)initWithDescriptor:(MTLSamplerDescriptor*)descriptor;
@end

@interface MTLHeap : MTLObject <MTLHeap>
- (instancetype)initWithDescriptor:(MTLHeapDescriptor*)descriptor;
- (void)giveBack:(NSUInteger)size;
@end

namespace gridsan::metal {

/// That of buffers in a heap, and of the rows of a texture in a buffer.
inline constexpr NSUInteger heap_alignment = 256;
inline constexpr NSUInteger row_alignment = 16;

constexpr NSUInteger size_in_heap(NSUInteger bytes) {
  return (bytes + heap_alignment - 1) / heap_alignment * heap_alignment;
}

NSUInteger texture_bytes(MTLTextureDescriptor* descriptor);

/// Null if `handle` is anything but a live buffer.
Memory find_buffer(const void* handle);

/// Of all resources together.
std::uint64_t allocated_bytes();
void count_allocation(std::int64_t bytes);

/// Refuses a resource that is private. `instead` completes "use a shared one, or".
void require_host_access(MTLResource* resource, std::string_view instead);
/// Warns of a call that only a managed resource takes.
void expect_managed(MTLResource* resource);

/// The pitches of a box of texels in a buffer or on the host, where 0 stands for those of a single row or
/// image.
Pitches checked_pitches(const Dim3& extent, NSUInteger bytes_per_row, NSUInteger bytes_per_image);

/// The name of the type that kernels declare for a texture of this shape.
std::string_view texture_type_name(ImageShape shape);

}  // namespace gridsan::metal

/// Defines the three properties that are fields of `resourceOptions`.
// clang-format off
#define GRIDSAN_OPTION_GETTER(Type, getter, Field) \
  - (Type)getter { return static_cast<Type>((self.resourceOptions & MTLResource##Field##Mask) >> MTLResource##Field##Shift); }
#define GRIDSAN_OPTION_SETTER(Type, setter, Field) \
  - (void)setter:(Type)mode { \
    self.resourceOptions = (self.resourceOptions & ~MTLResource##Field##Mask) | mode << MTLResource##Field##Shift; \
  }
#define GRIDSAN_OPTION_GETTERS                                       \
  GRIDSAN_OPTION_GETTER(MTLCPUCacheMode, cpuCacheMode, CPUCacheMode) \
  GRIDSAN_OPTION_GETTER(MTLStorageMode, storageMode, StorageMode)    \
  GRIDSAN_OPTION_GETTER(MTLHazardTrackingMode, hazardTrackingMode, HazardTrackingMode)
#define GRIDSAN_OPTION_SETTERS                                          \
  GRIDSAN_OPTION_SETTER(MTLCPUCacheMode, setCpuCacheMode, CPUCacheMode) \
  GRIDSAN_OPTION_SETTER(MTLStorageMode, setStorageMode, StorageMode)    \
  GRIDSAN_OPTION_SETTER(MTLHazardTrackingMode, setHazardTrackingMode, HazardTrackingMode)
// clang-format on
