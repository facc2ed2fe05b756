// Queues have threads only while they have work, so that a wait which nothing can end is seen as such.
#include <deque>
#include <thread>

#include "api/metal/call.hpp"
#include "api/metal/foundation/bridge.hpp"
#include "api/metal/waiting.hpp"

using namespace gridsan::metal;

namespace {

/// A number that threads wait on.
struct Counter {
  std::mutex mutex;
  std::condition_variable changes;
  std::intptr_t value = 0;

  void add(std::intptr_t amount) {
    const std::scoped_lock lock(mutex);
    value += amount;
    changes.notify_all();
  }

  /// Adds `amount` if the wait ends in time. Gives 0 if it does, as the calls do.
  std::intptr_t add_after(const char* call, const Wait& wait, std::intptr_t amount) {
    std::unique_lock lock(mutex);
    bool is_over = false;
    guarded_call(call, [&] { is_over = wait_for(wait, changes, lock); });
    if (is_over) value += amount;
    return is_over ? 0 : 1;
  }
};

Deadline deadline_at(dispatch_time_t time) {
  if (time == DISPATCH_TIME_FOREVER) return std::nullopt;
  return std::chrono::steady_clock::time_point(std::chrono::nanoseconds(time));
}

}  // namespace

@interface GridsanCounter : NSObject <OS_dispatch_semaphore, OS_dispatch_group> {
 @public
  Counter counter_;
}
@end

@implementation GridsanCounter
@end

@interface GridsanQueue : NSObject <OS_dispatch_queue> {
 @public
  bool is_concurrent_;
}
- (void)add:(dispatch_block_t)block;
@end

@implementation GridsanQueue {
  std::mutex mutex_;
  std::deque<dispatch_block_t> blocks_;
  bool has_thread_;
}

- (dispatch_block_t)nextBlock {
  const std::scoped_lock lock(mutex_);
  has_thread_ = !blocks_.empty();
  if (!has_thread_) return nil;
  const dispatch_block_t block = blocks_.front();
  blocks_.pop_front();
  return block;
}

- (void)add:(dispatch_block_t)block {
  const std::scoped_lock lock(mutex_);
  blocks_.push_back(block);
  if (std::exchange(has_thread_, true) && !is_concurrent_) return;
  std::thread([self] {
    for (bool has_run = true; has_run;) @autoreleasepool {
        const dispatch_block_t next = [self nextBlock];
        has_run = next != nil;
        if (has_run) next();
      }
  }).detach();
}

@end

@interface GridsanDispatchData : NSData <OS_dispatch_data>
@end

@implementation GridsanDispatchData
@end

namespace {

Counter& counter_of(NSObject* object) { return static_cast<GridsanCounter*>(object)->counter_; }

}  // namespace

void dispatch_retain(dispatch_object_t object) { CFRetain((__bridge CFTypeRef)object); }

void dispatch_release(dispatch_object_t object) { CFRelease((__bridge CFTypeRef)object); }

dispatch_time_t dispatch_time(dispatch_time_t from, int64_t nanoseconds) {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  int64_t sum = 0;
  if (__builtin_add_overflow(from == DISPATCH_TIME_NOW ? now.count() : from, nanoseconds, &sum))
    return DISPATCH_TIME_FOREVER;
  return std::max<int64_t>(sum, 1);
}

void dispatch_once(dispatch_once_t* state, dispatch_block_t block) {
  enum : dispatch_once_t { fresh, running, done };
  const std::atomic_ref progress(*state);
  if (dispatch_once_t seen = fresh; !progress.compare_exchange_strong(seen, running))
    return progress.wait(running);
  block();
  progress = done;
  progress.notify_all();
}

dispatch_semaphore_t dispatch_semaphore_create(intptr_t value) {
  GridsanCounter* const semaphore = [GridsanCounter new];
  counter_of(semaphore).value = value;
  return semaphore;
}

intptr_t dispatch_semaphore_wait(dispatch_semaphore_t semaphore, dispatch_time_t deadline) {
  Counter& counter = counter_of(semaphore);
  return counter.add_after(__func__,
                           {.is_over = [&] { return counter.value > 0; },
                            .deadline = deadline_at(deadline),
                            .waits_for = "a semaphore",
                            .help = "commit the command buffer whose handler signals it before this wait"},
                           -1);
}

intptr_t dispatch_semaphore_signal(dispatch_semaphore_t semaphore) {
  counter_of(semaphore).add(1);
  return 0;
}

dispatch_queue_t dispatch_queue_create(const char* label, dispatch_queue_attr_t kind) {
  GridsanQueue* const queue = [GridsanQueue new];
  queue->is_concurrent_ = kind == DISPATCH_QUEUE_CONCURRENT;
  return queue;
}

dispatch_queue_t dispatch_get_global_queue(intptr_t priority, uintptr_t flags) {
  static void* const queue = (__bridge_retained void*)dispatch_queue_create("", DISPATCH_QUEUE_CONCURRENT);
  return (__bridge dispatch_queue_t)queue;
}

void dispatch_async(dispatch_queue_t queue, dispatch_block_t block) {
  [static_cast<GridsanQueue*>(queue) add:block];
}

void dispatch_sync(dispatch_queue_t queue, dispatch_block_t block) {
  const dispatch_group_t group = dispatch_group_create();
  dispatch_group_async(group, queue, block);
  dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}

void dispatch_apply(size_t count, dispatch_queue_t queue, void (^block)(size_t index)) {
  for (size_t index = 0; index < count; ++index) block(index);
}

dispatch_group_t dispatch_group_create() { return [GridsanCounter new]; }

void dispatch_group_enter(dispatch_group_t group) { counter_of(group).add(1); }

void dispatch_group_leave(dispatch_group_t group) { counter_of(group).add(-1); }

void dispatch_group_async(dispatch_group_t group, dispatch_queue_t queue, dispatch_block_t block) {
  dispatch_group_enter(group);
  dispatch_async(queue, ^{
    block();
    dispatch_group_leave(group);
  });
}

intptr_t dispatch_group_wait(dispatch_group_t group, dispatch_time_t deadline) {
  Counter& counter = counter_of(group);
  return counter.add_after(
      __func__,
      {.is_over = [&] { return counter.value <= 0; },
       .deadline = deadline_at(deadline),
       .waits_for = "blocks that have not finished",
       .help = "leave a group as often as it is entered, and do not wait on a serial queue for that queue"},
      0);
}

dispatch_data_t dispatch_data_create(const void* bytes, size_t size, dispatch_queue_t queue,
                                     dispatch_block_t destructor) {
  const dispatch_data_t data = [GridsanDispatchData dataWithBytes:bytes length:size];
  if (destructor != nil) destructor();
  return data;
}
