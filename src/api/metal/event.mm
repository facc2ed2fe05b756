#include "api/metal/commands.hpp"

using namespace gridsan::metal;

@implementation MTLFence
@end

@implementation MTLEvent

- (instancetype)init {
  counter_ = std::make_shared<EventCounter>();
  return self;
}

@end

@implementation MTLSharedEventListener

- (instancetype)init {
  return [self initWithDispatchQueue:dispatch_queue_create("listener", DISPATCH_QUEUE_SERIAL)];
}

- (instancetype)initWithDispatchQueue:(dispatch_queue_t)queue {
  _dispatchQueue = queue;
  return self;
}

@end

@implementation MTLSharedEvent

- (uint64_t)signaledValue {
  return value_of(*counter_);
}
- (void)setSignaledValue:(uint64_t)value {
  api_call(_cmd, [&] { set_value(*counter_, value); });
}

- (BOOL)waitUntilSignaledValue:(uint64_t)value timeoutMS:(uint64_t)milliseconds {
  constexpr std::chrono::milliseconds for_ever = std::chrono::days(1);
  Deadline deadline;
  if (milliseconds < for_ever.count())
    deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
  return api_call(_cmd, [&] { return wait_for_value(*counter_, value, deadline); });
}

- (void)notifyListener:(MTLSharedEventListener*)listener
               atValue:(uint64_t)value
                 block:(MTLSharedEventNotificationBlock)block {
  api_call(_cmd, [&] {
    require(block != nil, "the block is nil");
    const dispatch_queue_t queue = checked<MTLSharedEventListener>(listener, "the listener").dispatchQueue;
    const MTLSharedEventNotificationBlock kept = [block copy];
    listen(*counter_, value, [self, queue, kept](std::uint64_t reached) {
      MTLSharedEvent* const event = self;
      const MTLSharedEventNotificationBlock notify = kept;
      dispatch_async(queue, ^{
        value_of(*event->counter_);
        notify(event, reached);
      });
    });
  });
}

@end
