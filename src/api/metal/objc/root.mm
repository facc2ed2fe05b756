// The classes that count references by hand. A class object answers NSObject's instance methods too.
#include <Foundation/Foundation.h>
#include <objc/message.h>

#include "api/metal/objc/runtime.hpp"

namespace objc = gridsan::objc;

extern "C" void gridsan_retain_block(void* block);

@implementation NSObject

+ (void)initialize {
}
+ (instancetype)alloc {
  return [self allocWithZone:nullptr];
}
+ (instancetype)allocWithZone:(NSZone*)zone {
  return static_cast<id>(objc::allocate(self));
}
+ (instancetype)new {
  return [[self alloc] init];
}
+ (Class)class {
  return self;
}
+ (NSString*)description {
  return NSStringFromClass(self);
}

- (instancetype)init {
  return self;
}
- (void)dealloc {
  objc::dispose(self);
}
- (id)copy {
  return [static_cast<id<NSCopying>>(self) copyWithZone:nullptr];
}

- (instancetype)retain {
  objc::retain(self);
  return self;
}

- (oneway void)release {
  objc::release(self);
}

- (instancetype)autorelease {
  objc::autorelease(self);
  return self;
}

- (NSUInteger)retainCount {
  return objc::references(self);
}

- (instancetype)self {
  return self;
}
- (Class)class {
  return object_getClass(self);
}
- (NSUInteger)hash {
  return reinterpret_cast<NSUInteger>(self);
}
- (BOOL)isEqual:(id)other {
  return self == other;
}
- (NSString*)description {
  return [NSString stringWithFormat:@"<%@: %p>", [self class], self];
}
- (NSString*)debugDescription {
  return self.description;
}

- (BOOL)isKindOfClass:(Class)type {
  for (Class own = object_getClass(self); own != Nil; own = class_getSuperclass(own))
    if (own == type) return YES;
  return NO;
}

- (BOOL)isMemberOfClass:(Class)type {
  return object_getClass(self) == type;
}
- (BOOL)conformsToProtocol:(Protocol*)protocol {
  return objc::conforms([self class], protocol);
}
- (BOOL)respondsToSelector:(SEL)selector {
  return objc::find_method(object_getClass(self), selector) != nullptr;
}

/// metal-cpp asks this of a selector that the object does not respond to, in case it is forwarded.
- (id)methodSignatureForSelector:(SEL)selector {
  return nil;
}

- (id)performSelector:(SEL)selector {
  return [self performSelector:selector withObject:nil];
}

- (id)performSelector:(SEL)selector withObject:(id)object {
  return reinterpret_cast<id (*)(id, SEL, id)>(objc_msgSend)(self, selector, object);
}

@end

@interface Protocol : NSObject
@end

@implementation Protocol
@end

@interface NSBlock : NSObject
@end

@implementation NSBlock

- (instancetype)retain {
  gridsan_retain_block(self);
  return self;
}

- (oneway void)release {
  _Block_release(self);
}
- (id)copy {
  return static_cast<id>(_Block_copy(self));
}

@end

@implementation NSAutoreleasePool {
  void* pool_;
}

- (instancetype)init {
  pool_ = objc_autoreleasePoolPush();
  return self;
}

- (void)addObject:(id)object {
  [object autorelease];
}
- (void)drain {
  [self release];
}

- (void)dealloc {
  if (pool_ != nullptr) objc_autoreleasePoolPop(pool_);
  [super dealloc];
}

@end
