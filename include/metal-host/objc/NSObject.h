// The root class.
#pragma once

#include <objc/objc.h>

typedef long NSInteger;
typedef unsigned long NSUInteger;
typedef struct _NSZone NSZone;
@class NSString;

#if __has_feature(objc_arc)
#define GRIDSAN_NOT_UNDER_ARC __attribute__((unavailable("ARC forbids it")))
#else
#define GRIDSAN_NOT_UNDER_ARC
#endif

@protocol NSObject
@property(readonly) NSUInteger hash;
@property(readonly, copy) NSString* description;
@property(readonly, copy) NSString* debugDescription;
- (BOOL)isEqual:(id)other;
- (Class)class;
- (instancetype)self;
- (BOOL)isKindOfClass:(Class)type;
- (BOOL)isMemberOfClass:(Class)type;
- (BOOL)conformsToProtocol:(Protocol*)protocol;
- (BOOL)respondsToSelector:(SEL)selector;
- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)object;
- (instancetype)retain GRIDSAN_NOT_UNDER_ARC;
- (oneway void)release GRIDSAN_NOT_UNDER_ARC;
- (instancetype)autorelease GRIDSAN_NOT_UNDER_ARC;
- (NSUInteger)retainCount GRIDSAN_NOT_UNDER_ARC;
@end

@protocol NSCopying
- (id)copyWithZone:(NSZone*)zone;
@end

__attribute__((objc_root_class))
@interface NSObject<NSObject> {
  Class isa;
}
+ (void)initialize;
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(NSZone*)zone;
+ (instancetype)new;
+ (Class)class;
- (instancetype)init;
- (void)dealloc;
- (id)copy;
@end
