// Numbers and bytes as objects.
#pragma once

#include <Foundation/NSObjCRuntime.h>

@class NSURL;

/// X(type, Name, name), for each type that a number can be made from and read as.
#define GRIDSAN_NUMBER_TYPES(X)                             \
  X(BOOL, Bool, bool)                                       \
  X(char, Char, char)                                       \
  X(unsigned char, UnsignedChar, unsignedChar)              \
  X(short, Short, short)                                    \
  X(unsigned short, UnsignedShort, unsignedShort)           \
  X(int, Int, int)                                          \
  X(unsigned, UnsignedInt, unsignedInt)                     \
  X(long, Long, long)                                       \
  X(unsigned long, UnsignedLong, unsignedLong)              \
  X(long long, LongLong, longLong)                          \
  X(unsigned long long, UnsignedLongLong, unsignedLongLong) \
  X(NSInteger, Integer, integer)                            \
  X(NSUInteger, UnsignedInteger, unsignedInteger)           \
  X(float, Float, float)                                    \
  X(double, Double, double)

// clang-format off
#define GRIDSAN_DECLARE_NUMBER(type, Name, name) \
  + (NSNumber*)numberWith##Name:(type)value;     \
  - (instancetype)initWith##Name:(type)value;    \
  @property(readonly) type name##Value;

@interface NSNumber : NSObject <NSCopying>
GRIDSAN_NUMBER_TYPES(GRIDSAN_DECLARE_NUMBER)
@property(readonly) NSString* stringValue;
- (NSComparisonResult)compare:(NSNumber*)other;
- (BOOL)isEqualToNumber:(NSNumber*)other;
@end
// clang-format on

@interface NSData : NSObject <NSCopying>
+ (instancetype)dataWithBytes:(const void*)bytes length:(NSUInteger)length;
+ (instancetype)dataWithContentsOfFile:(NSString*)path;
+ (instancetype)dataWithContentsOfURL:(NSURL*)url;
- (instancetype)initWithBytes:(const void*)bytes length:(NSUInteger)length;
@property(readonly) const void* bytes __attribute__((objc_returns_inner_pointer));
@property(readonly) NSUInteger length;
- (BOOL)isEqualToData:(NSData*)other;
- (BOOL)writeToFile:(NSString*)path atomically:(BOOL)atomically;
@end

@interface NSMutableData : NSData
+ (instancetype)dataWithLength:(NSUInteger)length;
- (instancetype)initWithLength:(NSUInteger)length;
@property(readonly) void* mutableBytes __attribute__((objc_returns_inner_pointer));
- (void)appendBytes:(const void*)bytes length:(NSUInteger)length;
@end
