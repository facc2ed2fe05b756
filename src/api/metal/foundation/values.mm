// NSNumber and NSData.
#include <array>
#include <charconv>
#include <type_traits>

#include "api/metal/foundation/bridge.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

using namespace gridsan;
using namespace gridsan::metal;

namespace {

template <class Number>
NSString* spell(Number number) {
  std::array<char, 32> digits{};
  return string_from({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
}

template <class Number>
Number narrow(long double value) {
  // A negative number wraps round in an unsigned type, as it does from an integer.
  if constexpr (std::is_integral_v<Number> && !std::is_same_v<Number, bool>)
    return static_cast<Number>(static_cast<__int128>(value));
  return static_cast<Number>(value);
}

}  // namespace

// clang-format off
#define GRIDSAN_DEFINE_NUMBER(type, Name, name)                                           \
  + (NSNumber*)numberWith##Name:(type)value { return [[self alloc] initWith##Name:value]; } \
  - (instancetype)initWith##Name:(type)value {                                            \
    value_ = value;                                                                       \
    is_single_ = std::is_same_v<type, float>;                                             \
    is_integer_ = std::is_integral_v<type>;                                               \
    return self;                                                                          \
  }                                                                                       \
  - (type)name##Value { return narrow<type>(value_); }

@implementation NSNumber {
  long double value_;  ///< It holds every 64-bit integer exactly.
  bool is_integer_;
  bool is_single_;
}

GRIDSAN_NUMBER_TYPES(GRIDSAN_DEFINE_NUMBER)
// clang-format on

- (NSString*)stringValue {
  if (is_integer_) return value_ < 0 ? spell(self.longValue) : spell(self.unsignedLongValue);
  return is_single_ ? spell(self.floatValue) : spell(self.doubleValue);
}

- (NSComparisonResult)compare:(NSNumber*)other {
  if (other == nil || value_ > other->value_) return NSOrderedDescending;
  return value_ < other->value_ ? NSOrderedAscending : NSOrderedSame;
}

- (BOOL)isEqualToNumber:(NSNumber*)other {
  return [self compare:other] == NSOrderedSame;
}
- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[NSNumber class]] && [self isEqualToNumber:other];
}
- (NSUInteger)hash {
  return self.unsignedLongValue;
}
- (NSString*)description {
  return self.stringValue;
}
- (id)copyWithZone:(NSZone*)zone {
  return self;
}

@end

@implementation NSData {
 @protected
  std::string bytes_;
}

+ (instancetype)dataWithBytes:(const void*)bytes length:(NSUInteger)length {
  return [[self alloc] initWithBytes:bytes length:length];
}

+ (instancetype)dataWithContentsOfFile:(NSString*)path {
  const std::optional<std::string> bytes = contents_of(path, nullptr);
  return bytes ? [self dataWithBytes:bytes->data() length:bytes->size()] : nil;
}

+ (instancetype)dataWithContentsOfURL:(NSURL*)url {
  return [self dataWithContentsOfFile:url.path];
}

- (instancetype)initWithBytes:(const void*)bytes length:(NSUInteger)length {
  bytes_.assign(static_cast<const char*>(bytes), length);
  return self;
}

- (id)copyWithZone:(NSZone*)zone {
  return [NSData dataWithBytes:self.bytes length:self.length];
}
- (const void*)bytes {
  return bytes_.data();
}
- (NSUInteger)length {
  return bytes_.size();
}
- (BOOL)isEqualToData:(NSData*)other {
  return other != nil && bytes_ == other->bytes_;
}
- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[NSData class]] && [self isEqualToData:other];
}
- (NSUInteger)hash {
  return std::hash<std::string>{}(bytes_);
}

- (BOOL)writeToFile:(NSString*)path atomically:(BOOL)atomically {
  try {
    write_file(text_of(path), bytes_);
    return YES;
  } catch (const InputError&) {
    return NO;
  }
}

@end

@implementation NSMutableData

+ (instancetype)dataWithLength:(NSUInteger)length {
  return [[self alloc] initWithLength:length];
}

- (instancetype)initWithLength:(NSUInteger)length {
  bytes_.resize(length);
  return self;
}

- (void*)mutableBytes {
  return bytes_.data();
}
- (void)appendBytes:(const void*)bytes length:(NSUInteger)length {
  bytes_.append(static_cast<const char*>(bytes), length);
}

@end
