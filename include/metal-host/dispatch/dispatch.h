// The part of Grand Central Dispatch with which programs wait for the GPU, and encode in parallel.
#pragma once

#include <objc/objc.h>

#ifdef __OBJC__
#include <objc/NSObject.h>
typedef NSObject* dispatch_object_t;
#define GRIDSAN_DISPATCH_TYPE(name) \
  @protocol OS_                     \
  ##name<NSObject> @end             \
  typedef NSObject<OS_##name>* name##_t
#define GRIDSAN_DISPATCH_CREATES __attribute__((ns_returns_retained))
#else
typedef void* dispatch_object_t;
#define GRIDSAN_DISPATCH_TYPE(name) typedef struct name##_s* name##_t
#define GRIDSAN_DISPATCH_CREATES
#endif

GRIDSAN_DISPATCH_TYPE(dispatch_queue);
GRIDSAN_DISPATCH_TYPE(dispatch_semaphore);
GRIDSAN_DISPATCH_TYPE(dispatch_group);
GRIDSAN_DISPATCH_TYPE(dispatch_data);
typedef const struct dispatch_queue_attr_s* dispatch_queue_attr_t;
typedef void (^dispatch_block_t)(void);
typedef uint64_t dispatch_time_t;
typedef intptr_t dispatch_once_t;

#define NSEC_PER_SEC 1000000000ull
#define NSEC_PER_MSEC 1000000ull
#define NSEC_PER_USEC 1000ull
#define DISPATCH_TIME_NOW 0ull
#define DISPATCH_TIME_FOREVER (~0ull)
#define DISPATCH_QUEUE_SERIAL ((dispatch_queue_attr_t)0)
#define DISPATCH_QUEUE_CONCURRENT ((dispatch_queue_attr_t)1)
#define DISPATCH_QUEUE_PRIORITY_HIGH 2
#define DISPATCH_QUEUE_PRIORITY_DEFAULT 0
#define DISPATCH_QUEUE_PRIORITY_LOW (-2)
#define DISPATCH_APPLY_AUTO ((dispatch_queue_t)0)
#define DISPATCH_DATA_DESTRUCTOR_DEFAULT ((dispatch_block_t)0)
enum {
  QOS_CLASS_USER_INTERACTIVE,
  QOS_CLASS_USER_INITIATED,
  QOS_CLASS_DEFAULT,
  QOS_CLASS_UTILITY,
  QOS_CLASS_BACKGROUND
};

GRIDSAN_EXTERN void dispatch_retain(dispatch_object_t object);
GRIDSAN_EXTERN void dispatch_release(dispatch_object_t object);
GRIDSAN_EXTERN dispatch_time_t dispatch_time(dispatch_time_t from, int64_t nanoseconds);
GRIDSAN_EXTERN void dispatch_once(dispatch_once_t* state, dispatch_block_t block);

GRIDSAN_EXTERN GRIDSAN_DISPATCH_CREATES dispatch_semaphore_t dispatch_semaphore_create(intptr_t value);
GRIDSAN_EXTERN intptr_t dispatch_semaphore_wait(dispatch_semaphore_t semaphore, dispatch_time_t deadline);
GRIDSAN_EXTERN intptr_t dispatch_semaphore_signal(dispatch_semaphore_t semaphore);

GRIDSAN_EXTERN GRIDSAN_DISPATCH_CREATES dispatch_queue_t dispatch_queue_create(const char* label,
                                                                               dispatch_queue_attr_t kind);
GRIDSAN_EXTERN dispatch_queue_t dispatch_get_global_queue(intptr_t priority, uintptr_t flags);
GRIDSAN_EXTERN void dispatch_async(dispatch_queue_t queue, dispatch_block_t block);
GRIDSAN_EXTERN void dispatch_sync(dispatch_queue_t queue, dispatch_block_t block);
GRIDSAN_EXTERN void dispatch_apply(size_t count, dispatch_queue_t queue, void (^block)(size_t index));

GRIDSAN_EXTERN GRIDSAN_DISPATCH_CREATES dispatch_group_t dispatch_group_create(void);
GRIDSAN_EXTERN void dispatch_group_enter(dispatch_group_t group);
GRIDSAN_EXTERN void dispatch_group_leave(dispatch_group_t group);
GRIDSAN_EXTERN void dispatch_group_async(dispatch_group_t group, dispatch_queue_t queue,
                                         dispatch_block_t block);
GRIDSAN_EXTERN intptr_t dispatch_group_wait(dispatch_group_t group, dispatch_time_t deadline);

GRIDSAN_EXTERN GRIDSAN_DISPATCH_CREATES dispatch_data_t dispatch_data_create(const void* bytes, size_t size,
                                                                             dispatch_queue_t queue,
                                                                             dispatch_block_t destructor);
