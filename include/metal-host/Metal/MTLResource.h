// Buffers, and the heaps that resources can come from.
#pragma once

#include <Metal/MTLTypes.h>

typedef NS_ENUM(NSUInteger, MTLCPUCacheMode) { MTLCPUCacheModeDefaultCache, MTLCPUCacheModeWriteCombined };
typedef NS_ENUM(NSUInteger, MTLStorageMode) {
  MTLStorageModeShared,
  MTLStorageModeManaged,
  MTLStorageModePrivate,
  MTLStorageModeMemoryless
};
typedef NS_ENUM(NSUInteger, MTLHazardTrackingMode) {
  MTLHazardTrackingModeDefault,
  MTLHazardTrackingModeUntracked,
  MTLHazardTrackingModeTracked
};
typedef NS_ENUM(NSUInteger, MTLPurgeableState) {
  MTLPurgeableStateKeepCurrent = 1,
  MTLPurgeableStateNonVolatile,
  MTLPurgeableStateVolatile,
  MTLPurgeableStateEmpty
};

#define MTLResourceCPUCacheModeShift 0
#define MTLResourceCPUCacheModeMask 0xfUL
#define MTLResourceStorageModeShift 4
#define MTLResourceStorageModeMask 0xf0UL
#define MTLResourceHazardTrackingModeShift 8
#define MTLResourceHazardTrackingModeMask 0x300UL

typedef NS_OPTIONS(NSUInteger, MTLResourceOptions) {
  MTLResourceCPUCacheModeDefaultCache = 0,
  MTLResourceCPUCacheModeWriteCombined = 1,
  MTLResourceOptionCPUCacheModeDefault = 0,
  MTLResourceOptionCPUCacheModeWriteCombined = 1,
  MTLResourceStorageModeShared = 0,
  MTLResourceStorageModeManaged = 0x10,
  MTLResourceStorageModePrivate = 0x20,
  MTLResourceStorageModeMemoryless = 0x30,
  MTLResourceHazardTrackingModeDefault = 0,
  MTLResourceHazardTrackingModeUntracked = 0x100,
  MTLResourceHazardTrackingModeTracked = 0x200,
};

@protocol MTLHeap
, MTLTexture;
@class MTLTextureDescriptor;

@protocol MTLResource <GridsanDeviceObject>
@property(readonly) MTLResourceOptions resourceOptions;
@property(readonly) MTLCPUCacheMode cpuCacheMode;
@property(readonly) MTLStorageMode storageMode;
@property(readonly) MTLHazardTrackingMode hazardTrackingMode;
@property(readonly) NSUInteger allocatedSize;
@property(readonly) id<MTLHeap> heap;
- (MTLPurgeableState)setPurgeableState:(MTLPurgeableState)state;
@end

@protocol MTLBuffer <MTLResource>
@property(readonly) NSUInteger length;
@property(readonly) uint64_t gpuAddress;
- (void*)contents __attribute__((objc_returns_inner_pointer));
- (void)didModifyRange:(NSRange)range;
- (id<MTLTexture>)newTextureWithDescriptor:(MTLTextureDescriptor*)descriptor
                                    offset:(NSUInteger)offset
                               bytesPerRow:(NSUInteger)bytesPerRow;
@end

typedef NS_ENUM(NSInteger, MTLHeapType) { MTLHeapTypeAutomatic, MTLHeapTypePlacement, MTLHeapTypeSparse };

@interface MTLHeapDescriptor : NSObject
@property MTLHeapType type;
@property NSUInteger size;
@property MTLResourceOptions resourceOptions;
@property MTLCPUCacheMode cpuCacheMode;
@property MTLStorageMode storageMode;
@property MTLHazardTrackingMode hazardTrackingMode;
@end

@protocol MTLHeap <GridsanDeviceObject>
@property(readonly) NSUInteger size;
@property(readonly) NSUInteger usedSize;
@property(readonly) MTLResourceOptions resourceOptions;
@property(readonly) MTLStorageMode storageMode;
- (NSUInteger)maxAvailableSizeWithAlignment:(NSUInteger)alignment;
- (id<MTLBuffer>)newBufferWithLength:(NSUInteger)length options:(MTLResourceOptions)options;
- (id<MTLTexture>)newTextureWithDescriptor:(MTLTextureDescriptor*)descriptor;
@end
