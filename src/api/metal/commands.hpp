// Queues, command buffers and encoders. The methods that are declared here may refuse.
#pragma once

#include "api/metal/execution.hpp"
#include "api/metal/resource.hpp"

@interface MTLCommandQueue : MTLObject <MTLCommandQueue>
@end

@interface MTLEvent : MTLObject <MTLEvent> {
 @public
  std::shared_ptr<gridsan::metal::EventCounter> counter_;
}
@end

@interface MTLSharedEvent : MTLEvent <MTLSharedEvent>
@end

/// The encoders of a queue count as ordered, so a fence has nothing to do.
@interface MTLFence : MTLObject <MTLFence>
@end

@interface MTLCommandBuffer : MTLObject <MTLCommandBuffer>
- (void)add:(gridsan::metal::Work)work;
/// Keeps it until the commands have run, if the buffer retains its references.
- (void)use:(MTLResource*)resource;
/// False if the encoder was not the open one.
- (BOOL)close:(const void*)encoder;
@end

@interface MTLCommandEncoder : MTLObject <MTLCommandEncoder>
- (instancetype)initWithBuffer:(MTLCommandBuffer*)buffer;
/// Refuses once encoding has ended.
@property(readonly) MTLCommandBuffer* openBuffer;
@property(readonly) gridsan::LazyLocation created;
@end

@interface MTLComputeCommandEncoder : MTLCommandEncoder <MTLComputeCommandEncoder>
@property MTLDispatchType dispatchType;
@end

@interface MTLBlitCommandEncoder : MTLCommandEncoder <MTLBlitCommandEncoder>
@end
