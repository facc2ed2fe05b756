#include "runtime/device.hpp"

#include <algorithm>
#include <cstring>

#include "api/metal/commands.hpp"
#include "api/metal/library.hpp"

using namespace gridsan;
using namespace gridsan::metal;

namespace {

const DeviceProfile& profile() { return simulator().profile(); }

/// The Apple family that each feature set of iOS needs.
constexpr std::array<unsigned, 17> ios_feature_sets{1, 2, 1, 2, 3, 1, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 5};

}  // namespace

/// There is one, which lives for ever however often it is released.
@interface MTLDevice : NSObject <MTLDevice>
@end

@implementation MTLDevice

- (NSString*)name {
  return string_from(profile().name + " (gridsan)");
}
- (uint64_t)registryID {
  return 1;
}
- (BOOL)isLowPower {
  return NO;
}
- (BOOL)isHeadless {
  return NO;
}
- (BOOL)isRemovable {
  return NO;
}
- (BOOL)hasUnifiedMemory {
  return profile().has_unified_memory;
}

- (MTLSize)maxThreadsPerThreadgroup {
  const auto [width, height, depth] = profile().max_group_size;
  return {width, height, depth};
}

- (NSUInteger)maxThreadgroupMemoryLength {
  return profile().shared_bytes;
}
- (NSUInteger)maxBufferLength {
  return profile().allocation_bytes;
}
- (NSUInteger)currentAllocatedSize {
  return allocated_bytes();
}
- (uint64_t)recommendedMaxWorkingSetSize {
  return profile().metal->working_set_bytes;
}

- (MTLArgumentBuffersTier)argumentBuffersSupport {
  return [self supportsFamily:MTLGPUFamilyApple6] || [self supportsFamily:MTLGPUFamilyMac2]
             ? MTLArgumentBuffersTier2
             : MTLArgumentBuffersTier1;
}

- (MTLReadWriteTextureTier)readWriteTextureSupport {
  return [self supportsFamily:MTLGPUFamilyApple4] || [self supportsFamily:MTLGPUFamilyMac2]
             ? MTLReadWriteTextureTier2
             : MTLReadWriteTextureTier1;
}

// A program that asks first takes a path that gridsan can run.
- (BOOL)supportsRaytracing {
  return NO;
}
- (BOOL)supportsFunctionPointers {
  return NO;
}
- (BOOL)supportsDynamicLibraries {
  return NO;
}

- (BOOL)supportsFamily:(MTLGPUFamily)family {
  const MetalSupport& metal = *profile().metal;
  const unsigned number = family % 1000;
  switch (family - number + 1) {
    case MTLGPUFamilyApple1: return number <= metal.apple_family;
    case MTLGPUFamilyMac1: return number <= metal.mac_family;
    case MTLGPUFamilyCommon1:
      return number <= 3 && (metal.mac_family >= 2 || 2 * number - 1 <= metal.apple_family);
    case MTLGPUFamilyMetal3: return number + 2 <= metal.metal_family;
    default: return NO;
  }
}

- (BOOL)supportsFeatureSet:(MTLFeatureSet)set {
  const MetalSupport& metal = *profile().metal;
  if (set < ios_feature_sets.size()) return ios_feature_sets[set] <= metal.apple_family;
  if (set < MTLFeatureSet_macOS_GPUFamily1_v1 || set > MTLFeatureSet_macOS_GPUFamily2_v1) return NO;
  return metal.mac_family >= (set == MTLFeatureSet_macOS_GPUFamily2_v1 ? 2U : 1U);
}

- (NSUInteger)minimumLinearTextureAlignmentForPixelFormat:(MTLPixelFormat)format {
  return row_alignment;
}
- (NSUInteger)minimumTextureBufferAlignmentForPixelFormat:(MTLPixelFormat)format {
  return row_alignment;
}

- (MTLSizeAndAlign)heapBufferSizeAndAlignWithLength:(NSUInteger)length options:(MTLResourceOptions)options {
  return {size_in_heap(length), heap_alignment};
}

- (MTLSizeAndAlign)heapTextureSizeAndAlignWithDescriptor:(MTLTextureDescriptor*)descriptor {
  return {size_in_heap(api_call(_cmd, [&] { return texture_bytes(descriptor); })), heap_alignment};
}

- (id<MTLCommandQueue>)newCommandQueue {
  return [MTLCommandQueue new];
}
- (id<MTLCommandQueue>)newCommandQueueWithMaxCommandBufferCount:(NSUInteger)count {
  return [MTLCommandQueue new];
}
- (id<MTLFence>)newFence {
  return [MTLFence new];
}
- (id<MTLEvent>)newEvent {
  return [MTLEvent new];
}
- (id<MTLSharedEvent>)newSharedEvent {
  return [MTLSharedEvent new];
}

- (id<MTLBuffer>)newBufferWithLength:(NSUInteger)length options:(MTLResourceOptions)options {
  return api_call(_cmd, [&] { return [[MTLBuffer alloc] initWithLength:length options:options heap:nil]; });
}

- (id<MTLBuffer>)newBufferWithBytes:(const void*)bytes
                             length:(NSUInteger)length
                            options:(MTLResourceOptions)options {
  return api_call(_cmd, [&] {
    require(bytes != nullptr, "the pointer is null");
    MTLBuffer* const buffer = [[MTLBuffer alloc] initWithLength:length options:options heap:nil];
    require_host_access(buffer, "fill it from a shared buffer with a blit encoder");
    std::memcpy(buffer.contents, bytes, length);
    return buffer;
  });
}

- (id<MTLBuffer>)newBufferWithBytesNoCopy:(void*)bytes
                                   length:(NSUInteger)length
                                  options:(MTLResourceOptions)options
                              deallocator:(void (^)(void*, NSUInteger))deallocator {
  return api_call(_cmd, [&] {
    return [[MTLBuffer alloc] initWithBytesNoCopy:bytes
                                           length:length
                                          options:options
                                      deallocator:deallocator];
  });
}

- (id<MTLTexture>)newTextureWithDescriptor:(MTLTextureDescriptor*)descriptor {
  return api_call(_cmd, [&] { return [[MTLTexture alloc] initWithDescriptor:descriptor heap:nil]; });
}

- (id<MTLSamplerState>)newSamplerStateWithDescriptor:(MTLSamplerDescriptor*)descriptor {
  return api_call(_cmd, [&] { return [[MTLSamplerState alloc] initWithDescriptor:descriptor]; });
}

- (id<MTLHeap>)newHeapWithDescriptor:(MTLHeapDescriptor*)descriptor {
  return api_call(_cmd, [&] { return [[MTLHeap alloc] initWithDescriptor:descriptor]; });
}

- (id<MTLLibrary>)newDefaultLibrary {
  return api_call(_cmd, [&] { return [[MTLLibrary alloc] initWithPath:"" error:nullptr]; });
}

- (id<MTLLibrary>)newDefaultLibraryWithBundle:(NSBundle*)bundle error:(NSError* __autoreleasing*)error {
  return api_call(_cmd, [&] { return [[MTLLibrary alloc] initWithPath:"" error:error]; });
}

- (id<MTLLibrary>)newLibraryWithFile:(NSString*)path error:(NSError* __autoreleasing*)error {
  return api_call(_cmd, [&] { return [[MTLLibrary alloc] initWithPath:text_of(path) error:error]; });
}

- (id<MTLLibrary>)newLibraryWithURL:(NSURL*)url error:(NSError**)error {
  return [self newLibraryWithFile:url.path error:error];
}

- (id<MTLLibrary>)newLibraryWithData:(dispatch_data_t)data error:(NSError**)error {
  return [self newLibraryWithFile:@".metallib" error:error];
}

- (id<MTLLibrary>)newLibraryWithSource:(NSString*)source
                               options:(MTLCompileOptions*)options
                                 error:(NSError* __autoreleasing*)error {
  return api_call(_cmd,
                  [&] { return [[MTLLibrary alloc] initWithSource:source options:options error:error]; });
}

- (void)newLibraryWithSource:(NSString*)source
                     options:(MTLCompileOptions*)options
           completionHandler:(MTLNewLibraryCompletionHandler)handler {
  NSError* error = nil;
  const id<MTLLibrary> library = [self newLibraryWithSource:source options:options error:&error];
  dispatch_async(dispatch_get_global_queue(0, 0), ^{
    handler(library, error);
  });
}

- (id<MTLComputePipelineState>)newComputePipelineStateWithFunction:(id<MTLFunction>)function
                                                             error:(NSError* __autoreleasing*)error {
  return api_call(_cmd, [&] {
    MTLComputePipelineDescriptor* const descriptor = [MTLComputePipelineDescriptor new];
    descriptor.computeFunction = function;
    return [[MTLComputePipelineState alloc] initWithDescriptor:descriptor error:error];
  });
}

- (id<MTLComputePipelineState>)
    newComputePipelineStateWithFunction:(id<MTLFunction>)function
                                options:(MTLPipelineOption)options
                             reflection:(MTLAutoreleasedComputePipelineReflection*)reflection
                                  error:(NSError**)error {
  MTLComputePipelineDescriptor* const descriptor = [MTLComputePipelineDescriptor new];
  descriptor.computeFunction = function;
  return [self newComputePipelineStateWithDescriptor:descriptor
                                             options:options
                                          reflection:reflection
                                               error:error];
}

- (id<MTLComputePipelineState>)
    newComputePipelineStateWithDescriptor:(MTLComputePipelineDescriptor*)descriptor
                                  options:(MTLPipelineOption)options
                               reflection:(MTLAutoreleasedComputePipelineReflection*)reflection
                                    error:(NSError* __autoreleasing*)error {
  return api_call(_cmd, [&] {
    if (reflection != nullptr) *reflection = nil;
    if (reflection != nullptr && options != MTLPipelineOptionNone)
      report_unsupported("a pipeline's reflection", "the pipeline works, but its reflection is nil");
    return [[MTLComputePipelineState alloc] initWithDescriptor:descriptor error:error];
  });
}

- (void)newComputePipelineStateWithFunction:(id<MTLFunction>)function
                          completionHandler:(MTLNewComputePipelineStateCompletionHandler)handler {
  NSError* error = nil;
  const id<MTLComputePipelineState> pipeline = [self newComputePipelineStateWithFunction:function
                                                                                   error:&error];
  dispatch_async(dispatch_get_global_queue(0, 0), ^{
    handler(pipeline, error);
  });
}

@end

id<MTLDevice> MTLCreateSystemDefaultDevice() {
  static void* const only = [] {
    void* device = nullptr;
    guarded_call("MTLCreateSystemDefaultDevice", [&] {
      simulator().set_buffers({.find = find_buffer});
      device = (__bridge_retained void*)[MTLDevice new];
    });
    return device;
  }();
  return (__bridge id)only;
}

NSArray<id<MTLDevice>>* MTLCopyAllDevices() {
  const id<MTLDevice> device = MTLCreateSystemDefaultDevice();
  return device != nil ? @[ device ] : @[];
}

// metal-cpp refers to these. The one device never comes or goes, so no handler is ever called.
extern "C" NS_RETURNS_RETAINED NSArray* MTLCopyAllDevicesWithObserver(void** observer, id handler) {
  if (observer != nullptr) *observer = (__bridge_retained void*)[NSObject new];
  return MTLCopyAllDevices();
}

extern "C" void MTLRemoveDeviceObserver(id observer) {}
