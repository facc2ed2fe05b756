// What all resources share; buffers; heaps.
#include <atomic>

#include "api/common/host_pages.hpp"
#include "api/common/pointers.hpp"
#include "api/metal/execution.hpp"
#include "api/metal/resource.hpp"
#include "api/metal/shared_pages.hpp"
#include "runtime/device.hpp"
#include "support/text.hpp"
#include "symbols/host_caller.hpp"

using namespace gridsan;
using namespace gridsan::metal;

namespace {

std::atomic<std::uint64_t> allocated = 0;

void require_length(NSUInteger length, MTLResourceOptions options) {
  const DeviceProfile& device = simulator().profile();
  require(length != 0, "a buffer cannot be empty");
  require(length <= device.allocation_bytes, "a buffer of {} is over {}'s `maxBufferLength` of {}",
          byte_size(length), device.name, byte_size(device.allocation_bytes));
  require((options & MTLResourceStorageModeMask) < MTLResourceStorageModeMemoryless,
          "a buffer must be shared, managed or private");
}

}  // namespace

std::uint64_t metal::allocated_bytes() { return allocated; }

Memory metal::find_buffer(const void* handle) {
  // An object starts with its class.
  if (!is_mapped(address_of(handle), sizeof(Class)) ||
      *static_cast<const void* const*>(handle) != (__bridge const void*)[MTLBuffer class])
    return nullptr;
  return ((__bridge MTLBuffer*)handle)->memory_;
}

void metal::count_allocation(std::int64_t bytes) {
  const std::uint64_t total = allocated += bytes;
  const DeviceProfile& device = simulator().profile();
  if (const std::uint64_t limit = device.metal->working_set_bytes;
      bytes > 0 && total > limit && total - bytes <= limit) {
    warn(fmt::format("resources now take {}, over {}'s `recommendedMaxWorkingSetSize` of {}",
                     byte_size(total), device.name, byte_size(limit)),
         "beyond that the system pages memory out, or ends the program: release what is done with, or work "
         "in pieces");
  }
}

void metal::require_host_access(MTLResource* resource, std::string_view instead) {
  if (resource.storageMode < MTLStorageModePrivate) return;
  refuse(refused, {.message = "the resource is private to the GPU, so the host cannot reach it",
                   .mentions = {{resource->memory_->created, "allocated here"}},
                   .help = fmt::format("make it with MTLStorageModeShared, or {}", instead)});
}

void metal::expect_managed(MTLResource* resource) {
  if (resource.storageMode != MTLStorageModeManaged)
    warn(fmt::format("`{}` is for managed resources only, and this one is not", call_name()),
         "test its `storageMode` first");
}

@implementation MTLResource {
  MTLPurgeableState purgeable_state_;
}

GRIDSAN_OPTION_GETTERS

- (void)setAllocatedSize:(NSUInteger)size {
  _allocatedSize = size;
  if (_heap == nil) count_allocation(size);
}

- (void)own:(MemoryObject)object heap:(MTLHeap*)heap {
  if (heap == nil) object.storage->mark_defined(0, object.size);
  object.created = host_caller();
  memory_ = simulator().allocate(std::move(object));
  self.heap = heap;
  self.allocatedSize = heap != nil ? size_in_heap(memory_->size) : memory_->size;
}

/// gridsan never discards a resource's contents.
- (MTLPurgeableState)setPurgeableState:(MTLPurgeableState)state {
  const MTLPurgeableState former = std::max(purgeable_state_, MTLPurgeableStateNonVolatile);
  if (state != MTLPurgeableStateKeepCurrent) purgeable_state_ = state;
  return former;
}

- (void)dealloc {
  if (_heap != nil) return [static_cast<MTLHeap*>(_heap) giveBack:_allocatedSize];
  allocated -= _allocatedSize;
}

@end

@implementation MTLBuffer {
  std::span<std::byte> own_pages_;
  void (^deallocator_)(void*, NSUInteger);
}

- (instancetype)initWithLength:(NSUInteger)length options:(MTLResourceOptions)options heap:(MTLHeap*)heap {
  require_length(length, options);
  self.resourceOptions = options;
  if (self.storageMode != MTLStorageModePrivate) own_pages_ = map_pages(length);
  const auto storage =
      own_pages_.empty() ? std::make_shared<Storage>(length) : std::make_shared<Storage>(own_pages_);
  [self own:MemoryObject{.storage = storage, .size = length} heap:heap];
  return self;
}

- (instancetype)initWithBytesNoCopy:(void*)bytes
                             length:(NSUInteger)length
                            options:(MTLResourceOptions)options
                        deallocator:(void (^)(void*, NSUInteger))deallocator {
  require_length(length, options);
  self.resourceOptions = options;
  require(self.storageMode != MTLStorageModePrivate, "a buffer over the host's memory cannot be private");
  if (bytes == nullptr || address_of(bytes) % page_size() != 0) {
    refuse(
        refused,
        {.message = "the pointer is not at the start of a page",
         .help =
             "allocate it with mmap or posix_memalign, or let `newBufferWithBytes:length:options:` copy it"});
  }
  const auto storage = std::make_shared<Storage>(std::span(static_cast<std::byte*>(bytes), length));
  memory_ = simulator().allocate({.storage = storage, .size = length, .created = host_caller()});
  deallocator_ = deallocator;
  self.allocatedSize = length;
  return self;
}

- (void)dealloc {
  if (!own_pages_.empty())
    return unmap_pages(own_pages_, memory_ ? memory_->created : LazyLocation{}, host_caller());
  if (!memory_ || !memory_->storage->is_hosts()) return;
  forget_results();
  if (deallocator_ != nil) deallocator_(memory_->storage->data(), memory_->size);
}

- (NSUInteger)length {
  return memory_->size;
}
- (uint64_t)gpuAddress {
  return memory_->address;
}

- (void*)contents {
  if (!memory_->storage->is_hosts())
    api_call(_cmd, [&] { require_host_access(self, "copy it to a shared buffer with a blit encoder"); });
  if (!memory_->storage->is_hosts()) return nullptr;
  check_coverage(*memory_);
  return memory_->storage->data();
}

- (Place)placeAt:(NSUInteger)offset size:(NSUInteger)size {
  if (multiply_add(1, offset, size) > self.length) {
    refuse(refused, {.kind = Kind::out_of_bounds,
                     .message = fmt::format("{} from offset {} go past the end of a buffer of {}",
                                            counted(size, "byte"), offset, counted(self.length, "byte")),
                     .mentions = {{memory_->created, "allocated here"}},
                     .help = "offsets and sizes count bytes"});
  }
  return {.memory = memory_, .offset = offset};
}

- (void)didModifyRange:(NSRange)range {
  api_call(_cmd, [&] {
    expect_managed(self);
    [self placeAt:range.location size:range.length];
  });
}

- (id<MTLTexture>)newTextureWithDescriptor:(MTLTextureDescriptor*)descriptor
                                    offset:(NSUInteger)offset
                               bytesPerRow:(NSUInteger)row_pitch {
  return api_call(_cmd, [&] {
    return [[MTLTexture alloc] initWithDescriptor:descriptor buffer:self offset:offset bytesPerRow:row_pitch];
  });
}

@end

@implementation MTLHeapDescriptor

GRIDSAN_OPTION_GETTERS
GRIDSAN_OPTION_SETTERS

- (instancetype)init {
  _resourceOptions = MTLResourceStorageModePrivate;
  return self;
}

@end

/// It keeps count of its space, and each of its resources has memory of its own. So none of them alias.
@implementation MTLHeap {
  std::atomic<NSUInteger> used_;
}

@synthesize size = size_, resourceOptions = options_;
GRIDSAN_OPTION_GETTER(MTLStorageMode, storageMode, StorageMode)

- (instancetype)initWithDescriptor:(MTLHeapDescriptor*)descriptor {
  require(checked<MTLHeapDescriptor>(descriptor, "the descriptor").size != 0, "a heap cannot be empty");
  if (descriptor.type != MTLHeapTypeAutomatic) refuse_unsupported("placement and sparse heaps");
  size_ = descriptor.size;
  options_ = descriptor.resourceOptions;
  count_allocation(size_);
  return self;
}

- (void)dealloc {
  allocated -= size_;
}
- (void)giveBack:(NSUInteger)bytes {
  used_ -= bytes;
}
- (NSUInteger)usedSize {
  return used_;
}
- (NSUInteger)maxAvailableSizeWithAlignment:(NSUInteger)alignment {
  return size_ - std::min<NSUInteger>(used_, size_);
}

/// False if there is no room.
- (bool)admits:(NSUInteger)bytes options:(MTLResourceOptions)options {
  require(((options ^ options_) & MTLResourceStorageModeMask) == 0, "the storage mode is not the heap's");
  return bytes <= [self maxAvailableSizeWithAlignment:heap_alignment];
}

- (id<MTLBuffer>)newBufferWithLength:(NSUInteger)length options:(MTLResourceOptions)options {
  return api_call(_cmd, [&]() -> MTLBuffer* {
    if (![self admits:length options:options]) return nil;
    MTLBuffer* const buffer = [[MTLBuffer alloc] initWithLength:length options:options heap:self];
    used_ += buffer.allocatedSize;
    return buffer;
  });
}

- (id<MTLTexture>)newTextureWithDescriptor:(MTLTextureDescriptor*)descriptor {
  return api_call(_cmd, [&]() -> MTLTexture* {
    const NSUInteger bytes = texture_bytes(descriptor);
    if (![self admits:bytes options:descriptor.resourceOptions]) return nil;
    MTLTexture* const texture = [[MTLTexture alloc] initWithDescriptor:descriptor heap:self];
    used_ += texture.allocatedSize;
    return texture;
  });
}

@end
