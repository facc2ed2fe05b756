// Queues, command buffers, and what their encoders share.
#include <atomic>
#include <set>

#include "api/metal/commands.hpp"
#include "runtime/device.hpp"
#include "runtime/pools.hpp"
#include "support/text.hpp"
#include "symbols/host_caller.hpp"

using namespace gridsan;
using namespace gridsan::metal;

NSErrorDomain const MTLCommandBufferErrorDomain = @"MTLCommandBufferErrorDomain";

namespace {

thread_local bool is_in_handler = false;

struct UsedResource {
  MTLResource* held;
  __weak MTLResource* weak;
  LazyLocation created;
};

/// A GPU seldom notices an access that is out of bounds or to freed memory, so those give no error.
NSError* error_for(Kind fault) {
  if (fault == Kind::hang)
    return make_error(MTLCommandBufferErrorDomain, MTLCommandBufferErrorTimeout, "a kernel does not end");
  if (fault == Kind::invalid_access)
    return make_error(MTLCommandBufferErrorDomain, MTLCommandBufferErrorPageFault,
                      "a kernel has made an invalid access");
  return nil;
}

}  // namespace

@interface MTLCommandQueue () {
 @public
  std::shared_ptr<Line> line_;
  dispatch_queue_t handlers_;
}
@end

@implementation MTLCommandBuffer {
  MTLCommandQueue* queue_;
  std::shared_ptr<Batch> batch_;
  std::atomic<MTLCommandBufferStatus> stage_;  ///< Up to MTLCommandBufferStatusCommitted.
  LazyLocation committed_;
  const void* open_encoder_;
  LazyLocation encoder_created_;
  std::map<std::uint64_t, UsedResource> resources_;  ///< By address.
  NSError* refusal_;
  std::vector<MTLCommandBufferHandler> scheduled_handlers_;
  std::vector<MTLCommandBufferHandler> completed_handlers_;
  dispatch_group_t pending_handlers_;
}

@synthesize retainedReferences = retains_;

- (instancetype)initWithQueue:(MTLCommandQueue*)queue retains:(BOOL)retains {
  queue_ = queue;
  batch_ = std::make_shared<Batch>(Batch{.line = queue->line_});
  retains_ = retains;
  pending_handlers_ = dispatch_group_create();
  return self;
}

- (id<MTLCommandQueue>)commandQueue {
  return queue_;
}

- (void)requireUncommitted {
  if (stage_ != MTLCommandBufferStatusCommitted) return;
  refuse(refused, {.message = "the command buffer has already been committed",
                   .mentions = {{committed_, "committed here"}},
                   .help = "a command buffer is used once: encode into it and add its handlers before "
                           "`commit`, and take a new one from the queue for more work"});
}

/// What follows goes ahead, as if the encoder had been ended.
- (void)expectNoEncoder {
  [self requireUncommitted];
  if (std::exchange(open_encoder_, nullptr) == nullptr) return;
  report({.message = "an encoder of this command buffer is still open",
          .mentions = {{encoder_created_, "the encoder was made here"}},
          .help = "call `endEncoding` on it first"});
}

- (id)open:(MTLCommandEncoder*)encoder {
  [self expectNoEncoder];
  encoder = [encoder initWithBuffer:self];
  open_encoder_ = (__bridge void*)encoder;
  encoder_created_ = encoder.created;
  return encoder;
}

- (BOOL)close:(const void*)encoder {
  return open_encoder_ == encoder && std::exchange(open_encoder_, nullptr) != nullptr;
}

- (void)add:(Work)work {
  [self requireUncommitted];
  work.pool_marks = simulator().pools().marks();
  batch_->steps.emplace_back(std::move(work));
}

- (void)use:(MTLResource*)resource {
  [self requireUncommitted];
  const MemoryObject& memory = *resource->memory_;
  resources_.try_emplace(memory.address, retains_ ? resource : nil, resource, memory.created);
}

- (id<MTLComputeCommandEncoder>)computeCommandEncoder {
  return api_call(_cmd, [&] { return [self open:[MTLComputeCommandEncoder alloc]]; });
}

- (id<MTLComputeCommandEncoder>)computeCommandEncoderWithDispatchType:(MTLDispatchType)type {
  MTLComputeCommandEncoder* const encoder =
      api_call(_cmd, [&] { return [self open:[MTLComputeCommandEncoder alloc]]; });
  encoder.dispatchType = type;
  return encoder;
}

- (id<MTLComputeCommandEncoder>)computeCommandEncoderWithDescriptor:(MTLComputePassDescriptor*)descriptor {
  return [self computeCommandEncoderWithDispatchType:descriptor.dispatchType];
}

- (id<MTLBlitCommandEncoder>)blitCommandEncoder {
  return api_call(_cmd, [&] { return [self open:[MTLBlitCommandEncoder alloc]]; });
}

- (void)addStepFor:(id<MTLEvent>)event value:(uint64_t)value waits:(bool)waits {
  [self expectNoEncoder];
  batch_->steps.emplace_back(EventStep{checked<MTLEvent>(event, "the event")->counter_, value, waits});
}

- (void)encodeSignalEvent:(id<MTLEvent>)event value:(uint64_t)value {
  api_call(_cmd, [&] { [self addStepFor:event value:value waits:false]; });
}

- (void)encodeWaitForEvent:(id<MTLEvent>)event value:(uint64_t)value {
  api_call(_cmd, [&] { [self addStepFor:event value:value waits:true]; });
}

- (void)addHandler:(MTLCommandBufferHandler)handler to:(std::vector<MTLCommandBufferHandler>&)handlers {
  [self requireUncommitted];
  require(handler != nil, "the handler is nil");
  handlers.push_back([handler copy]);
}

- (void)addScheduledHandler:(MTLCommandBufferHandler)handler {
  api_call(_cmd, [&] { [self addHandler:handler to:scheduled_handlers_]; });
}

- (void)addCompletedHandler:(MTLCommandBufferHandler)handler {
  api_call(_cmd, [&] { [self addHandler:handler to:completed_handlers_]; });
}

- (void)pushDebugGroup:(NSString*)text {
}
- (void)popDebugGroup {
}

- (void)enqueue {
  api_call(_cmd, [&] {
    [self requireUncommitted];
    require(stage_.exchange(MTLCommandBufferStatusEnqueued) == MTLCommandBufferStatusNotEnqueued,
            "the command buffer has already been enqueued");
    enqueue(batch_);
  });
}

/// Holds every resource from here on. Gives the error with which the commands fail, if they cannot run.
- (NSError*)gatherResources {
  std::set<const void*> seen;
  std::uint64_t bytes = 0;
  for (auto& [address, resource] : resources_) {
    resource.held = resource.weak;
    if (resource.held == nil) {
      report({.kind = Kind::use_after_free,
              .message = "the commands use a resource that has been released",
              .mentions = {{resource.created, "allocated here"}},
              .help = "this command buffer has unretained references, so keep each resource until it has "
                      "completed"});
      return make_error(MTLCommandBufferErrorDomain, MTLCommandBufferErrorInvalidResource,
                        "a resource has been released");
    }
    MTLResource* const owner = resource.held->parent_ != nil ? resource.held->parent_ : resource.held;
    if (seen.insert((__bridge void*)owner).second) bytes += owner.allocatedSize;
  }
  const DeviceProfile& device = simulator().profile();
  if (bytes <= device.metal->working_set_bytes) return nil;
  report({.kind = Kind::invalid_launch,
          .message = fmt::format("the commands use {} of resources, over {}'s working set of {}",
                                 byte_size(bytes), device.name, byte_size(device.metal->working_set_bytes)),
          .help = "all that a command buffer uses must be in the GPU's memory at once: split the work, and "
                  "keep each part under `recommendedMaxWorkingSetSize`"});
  return make_error(MTLCommandBufferErrorDomain, MTLCommandBufferErrorOutOfMemory, "insufficient memory");
}

- (void)call:(std::vector<MTLCommandBufferHandler>&)handlers {
  is_in_handler = true;
  for (const auto& handler : std::exchange(handlers, {})) handler(self);
}

/// Handlers run on another thread, as they do in Metal: a program may hold a lock of theirs while it commits.
- (void)finish {
  if (completed_handlers_.empty()) return resources_.clear();
  dispatch_async(queue_->handlers_, ^{
    has_finished(*batch_);
    [self call:completed_handlers_];
    resources_.clear();
    dispatch_group_leave(pending_handlers_);
  });
}

- (void)commit {
  api_call(_cmd, [&] {
    [self expectNoEncoder];
    refusal_ = [self gatherResources];
    if (refusal_ != nil)
      std::erase_if(batch_->steps, [](const auto& step) { return std::holds_alternative<Work>(step); });
    committed_ = host_caller();
    stage_ = MTLCommandBufferStatusCommitted;
    if (!scheduled_handlers_.empty())
      dispatch_group_async(pending_handlers_, queue_->handlers_, ^{
        [self call:scheduled_handlers_];
      });
    if (!completed_handlers_.empty()) dispatch_group_enter(pending_handlers_);
    batch_->on_finish = [self] { [self finish]; };
    commit(batch_);
  });
}

- (void)waitUntilScheduled {
  if (stage_ != MTLCommandBufferStatusCommitted) [self waitUntilCompleted];
}

- (void)waitUntilCompleted {
  api_call(_cmd, [&] {
    if (wait_until_finished(*batch_) && !is_in_handler)
      dispatch_group_wait(pending_handlers_, DISPATCH_TIME_FOREVER);
  });
}

- (MTLCommandBufferStatus)status {
  if (!has_finished(*batch_)) return stage_;
  return self.error != nil ? MTLCommandBufferStatusError : MTLCommandBufferStatusCompleted;
}

- (NSError*)error {
  if (!has_finished(*batch_)) return nil;
  return batch_->fault ? error_for(*batch_->fault) : refusal_;
}

- (CFTimeInterval)GPUStartTime {
  return has_finished(*batch_) ? batch_->start_seconds : 0;
}
- (CFTimeInterval)GPUEndTime {
  return has_finished(*batch_) ? batch_->end_seconds : 0;
}
- (CFTimeInterval)kernelStartTime {
  return self.GPUStartTime;
}
- (CFTimeInterval)kernelEndTime {
  return self.GPUStartTime;
}

@end

@implementation MTLCommandBufferDescriptor

- (instancetype)init {
  _retainedReferences = YES;
  return self;
}

@end

@implementation MTLCommandQueue

- (instancetype)init {
  line_ = make_line();
  handlers_ = dispatch_queue_create("handlers", DISPATCH_QUEUE_SERIAL);
  return self;
}

- (id<MTLCommandBuffer>)commandBuffer {
  return [[MTLCommandBuffer alloc] initWithQueue:self retains:YES];
}
- (id<MTLCommandBuffer>)commandBufferWithUnretainedReferences {
  return [[MTLCommandBuffer alloc] initWithQueue:self retains:NO];
}

- (id<MTLCommandBuffer>)commandBufferWithDescriptor:(MTLCommandBufferDescriptor*)descriptor {
  return [[MTLCommandBuffer alloc] initWithQueue:self
                                         retains:descriptor == nil || descriptor.retainedReferences];
}

@end

@implementation MTLCommandEncoder {
  MTLCommandBuffer* buffer_;
  LazyLocation ended_;
}

- (instancetype)initWithBuffer:(MTLCommandBuffer*)buffer {
  buffer_ = buffer;
  _created = host_caller();
  return self;
}

- (MTLCommandBuffer*)openBuffer {
  if (buffer_ != nil) return buffer_;
  refuse(refused, {.message = "the encoder has been ended",
                   .mentions = {{ended_, "ended here"}},
                   .help = "take a new encoder from the command buffer"});
}

- (void)endEncoding {
  api_call(_cmd, [&] {
    [self.openBuffer close:(__bridge void*)self];
    buffer_ = nil;
    ended_ = host_caller();
  });
}

- (void)dealloc {
  if (![buffer_ close:(__bridge void*)self]) return;
  guarded_call(
      "endEncoding",
      [] {
        refuse(refused, {.message = "this encoder is released, and was never ended",
                         .help = "call `endEncoding` after its last command"});
      },
      _created);
}

- (void)updateFence:(id<MTLFence>)fence {
  api_call(_cmd, [&] { checked<MTLFence>(fence, "the fence"); });
}
- (void)waitForFence:(id<MTLFence>)fence {
  api_call(_cmd, [&] { checked<MTLFence>(fence, "the fence"); });
}
- (void)insertDebugSignpost:(NSString*)text {
}
- (void)pushDebugGroup:(NSString*)text {
}
- (void)popDebugGroup {
}

@end
