// Foundation's basic types and macros, errors, and logging.
#pragma once

#include <CoreFoundation/CoreFoundation.h>
#include <fcntl.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/time.h>

// On a Mac, Foundation brings these in from the Security framework.
typedef uint8_t uint8;
typedef uint16_t uint16;
typedef uint32_t uint32;

#define FOUNDATION_EXPORT GRIDSAN_EXTERN
#define NS_INLINE static inline
#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#define NS_UNAVAILABLE __attribute__((unavailable))
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_SWIFT_NAME(...)

// Each follows a `typedef`. In C++, options are plain integers, so that `|` keeps their type.
#ifdef __cplusplus
#define NS_ENUM(type, name) \
  type name##Underlying;    \
  enum name : type
#define NS_OPTIONS(type, name) \
  type name;                   \
  enum : name
#else
#define NS_ENUM(type, name) \
  enum name : type name;    \
  enum name : type
#define NS_OPTIONS NS_ENUM
#endif

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#endif
#ifndef ABS
#define ABS(a) ((a) < 0 ? -(a) : (a))
#endif

#define NSIntegerMax LONG_MAX
#define NSIntegerMin LONG_MIN
#define NSUIntegerMax ULONG_MAX
static const NSInteger NSNotFound = NSIntegerMax;
typedef double NSTimeInterval;
typedef NS_ENUM(NSInteger, NSComparisonResult) {
  NSOrderedAscending = -1,
  NSOrderedSame,
  NSOrderedDescending
};

typedef struct _NSRange {
  NSUInteger location, length;
} NSRange;

NS_INLINE NSRange NSMakeRange(NSUInteger location, NSUInteger length) { return (NSRange){location, length}; }

@class NSDictionary<Key, Value>;

GRIDSAN_EXTERN void NSLog(NSString* format, ...);
GRIDSAN_EXTERN NSString* NSStringFromClass(Class type);
GRIDSAN_EXTERN NSString* NSStringFromSelector(SEL selector);

#define NSAssert(condition, ...)                                                                             \
  do {                                                                                                       \
    if (!(condition)) {                                                                                      \
      NSLog(@"assertion failure at %s:%d: %@", __FILE__, __LINE__, [NSString stringWithFormat:__VA_ARGS__]); \
      abort();                                                                                               \
    }                                                                                                        \
  } while (0)
#define NSCAssert NSAssert
#define NSParameterAssert(condition) NSAssert(condition, @"%s", #condition)

#if __has_feature(objc_arc)
NS_INLINE CFTypeRef CFBridgingRetain(id object) { return (__bridge_retained CFTypeRef)object; }
NS_INLINE id CFBridgingRelease(CFTypeRef object) { return (__bridge_transfer id)object; }
#else
NS_INLINE CFTypeRef CFBridgingRetain(id object) { return (CFTypeRef)[object retain]; }
NS_INLINE id CFBridgingRelease(CFTypeRef object) { return [(id)object autorelease]; }
#endif

GRIDSAN_NOT_UNDER_ARC
@interface NSAutoreleasePool : NSObject
- (void)addObject:(id)object;
- (void)drain;
@end

typedef NSString* NSErrorDomain;
GRIDSAN_EXTERN NSErrorDomain const NSCocoaErrorDomain;
GRIDSAN_EXTERN NSString* const NSLocalizedDescriptionKey;

@interface NSError : NSObject
+ (instancetype)errorWithDomain:(NSErrorDomain)domain code:(NSInteger)code userInfo:(NSDictionary*)userInfo;
- (instancetype)initWithDomain:(NSErrorDomain)domain code:(NSInteger)code userInfo:(NSDictionary*)userInfo;
@property(readonly) NSErrorDomain domain;
@property(readonly) NSInteger code;
@property(readonly) NSDictionary<NSString*, id>* userInfo;
@property(readonly) NSString* localizedDescription;
@property(readonly) NSString* localizedFailureReason;
@property(readonly) NSString* localizedRecoverySuggestion;
@end

/// Throwing one ends the program, with an `unsupported` finding.
@interface NSException : NSObject
+ (NSException*)exceptionWithName:(NSString*)name reason:(NSString*)reason userInfo:(NSDictionary*)userInfo;
+ (void)raise:(NSString*)name format:(NSString*)format, ...;
- (void)raise;
@property(readonly) NSString* name;
@property(readonly) NSString* reason;
@end
