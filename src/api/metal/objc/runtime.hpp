// What the classes need of the runtime, beyond <objc/runtime.h>. All of it is thread-safe.
#pragma once

#include <objc/runtime.h>

#include <cstddef>

#include "findings/finding.hpp"

namespace gridsan::objc {

/// Null if neither the class nor a superclass has one.
IMP find_method(Class type, SEL selector);
/// Null if the class itself has none.
IMP find_own_method(Class type, SEL selector);
bool conforms(Class type, const void* protocol);
std::size_t instance_size(Class type);

/// For a method that has no parameters.
id send(id object, SEL selector);

/// False for what lives for ever: classes, protocols, literals and the device.
bool is_counted(const void* object);

// An object is a `void*` here, so that ARC leaves it alone.
void* allocate(Class type);
void retain(void* object);
/// Sends `dealloc` when the last reference goes.
void release(void* object);
std::size_t references(void* object);
void autorelease(void* object);
/// Destroys its variables. For a while after that, a message to it is a finding.
void dispose(void* object);
/// For that finding.
void note_last_release(void* object, LazyLocation caller);

/// What `isa` is in an object that has been disposed of.
Class released_marker();
void report_released(void* object, SEL selector);

/// Ends the chance that the caller takes over an object that has just been returned to it.
void forget_returned_object();

}  // namespace gridsan::objc

extern "C" {
void* objc_autoreleasePoolPush();
void objc_autoreleasePoolPop(void* pool);

// The `isa` of blocks and of CoreFoundation's literals. These are no classes, but stand for ones.
extern void* _NSConcreteStackBlock[1];
extern void* _NSConcreteGlobalBlock[1];
extern void* __CFConstantStringClassReference[1];
}
