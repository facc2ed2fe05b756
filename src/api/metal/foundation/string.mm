// NSString has no variables, as the compiler lays literals out. Every other string is an NSMutableString.
#include <algorithm>
#include <cstring>
#include <map>

#include "api/common/globals.hpp"
#include "api/metal/foundation/bridge.hpp"
#include "support/c_locale.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

using namespace gridsan;
using namespace gridsan::metal;

@interface NSString ()
- (std::string_view)text;
- (instancetype)initWithText:(std::string_view)text;
@end

namespace {

/// Foundation counts and indexes in these.
std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (code > 0xffff) units += static_cast<char16_t>(0xd7c0 + (code >> 10U));
    units += static_cast<char16_t>(code > 0xffff ? 0xdc00 | (code & 0x3ffU) : code);
    text.remove_prefix(bytes);
  }
  return units;
}

std::string to_utf8(std::u16string_view units) {
  std::string text;
  for (std::size_t at = 0; at < units.size(); ++at) {
    char32_t code = units[at];
    if (code >> 10U == 0x36 && at + 1 < units.size()) code = (code - 0xd7c0) << 10U | (units[++at] & 0x3ffU);
    append_utf8(text, code);
  }
  return text;
}

/// The text of a literal that the compiler has not left in UTF-8.
std::string_view keep_text(NSString* literal, const std::string& text) {
  return lock_global<std::map<void*, std::string>>()
      ->try_emplace((__bridge void*)literal, text)
      .first->second;
}

/// The root keeps its slash.
std::string_view without_last_slashes(std::string_view path) {
  while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  return path;
}

template <class Layout>
const Layout& layout_of(NSString* literal) {
  return *static_cast<const Layout*>((__bridge void*)literal);
}

}  // namespace

std::string metal::text_of(NSString* string) { return string != nil ? std::string([string text]) : ""; }

NSString* metal::string_from(std::string_view text) { return [[NSString alloc] initWithText:text]; }

CFStringRef __CFStringMakeConstantString(const char* text) {
  return (__bridge_retained CFStringRef)string_from(text);
}

@implementation NSString

+ (instancetype)allocWithZone:(NSZone*)zone {
  return self == [NSString class] ? [NSMutableString allocWithZone:zone] : [super allocWithZone:zone];
}

- (std::string_view)text {
  return "";
}
- (instancetype)initWithText:(std::string_view)text {
  return self;
}

+ (instancetype)string {
  return [self new];
}
+ (instancetype)stringWithString:(NSString*)string {
  return [[self alloc] initWithString:string];
}
+ (instancetype)stringWithUTF8String:(const char*)text {
  return [[self alloc] initWithUTF8String:text];
}

+ (instancetype)stringWithCString:(const char*)text encoding:(NSStringEncoding)encoding {
  return [self stringWithUTF8String:text];
}

+ (instancetype)stringWithFormat:(NSString*)format, ... {
  va_list arguments;
  va_start(arguments, format);
  NSString* const string = [[self alloc] initWithFormat:format arguments:arguments];
  va_end(arguments);
  return string;
}

+ (instancetype)stringWithContentsOfFile:(NSString*)path
                                encoding:(NSStringEncoding)encoding
                                   error:(NSError**)error {
  return [[self alloc] initWithContentsOfFile:path encoding:encoding error:error];
}

+ (instancetype)stringWithContentsOfURL:(NSURL*)url
                               encoding:(NSStringEncoding)encoding
                                  error:(NSError**)error {
  return [self stringWithContentsOfFile:url.path encoding:encoding error:error];
}

- (instancetype)initWithString:(NSString*)string {
  return [self initWithText:text_of(string)];
}
- (instancetype)initWithUTF8String:(const char*)text {
  return text != nullptr ? [self initWithText:text] : nil;
}

- (instancetype)initWithCString:(const char*)text encoding:(NSStringEncoding)encoding {
  return [self initWithUTF8String:text];
}

- (instancetype)initWithBytes:(const void*)bytes
                       length:(NSUInteger)length
                     encoding:(NSStringEncoding)encoding {
  return [self initWithText:std::string_view(static_cast<const char*>(bytes), length)];
}

- (instancetype)initWithBytesNoCopy:(void*)bytes
                             length:(NSUInteger)length
                           encoding:(NSStringEncoding)encoding
                       freeWhenDone:(BOOL)frees {
  self = [self initWithBytes:bytes length:length encoding:encoding];
  if (frees) free(bytes);
  return self;
}

- (instancetype)initWithData:(NSData*)data encoding:(NSStringEncoding)encoding {
  return [self initWithBytes:data.bytes length:data.length encoding:encoding];
}

- (instancetype)initWithFormat:(NSString*)format, ... {
  va_list arguments;
  va_start(arguments, format);
  self = [self initWithFormat:format arguments:arguments];
  va_end(arguments);
  return self;
}

- (instancetype)initWithFormat:(NSString*)format arguments:(va_list)arguments {
  return [self initWithText:format_objects(format, arguments)];
}

- (instancetype)initWithContentsOfFile:(NSString*)path
                              encoding:(NSStringEncoding)encoding
                                 error:(NSError**)error {
  const std::optional<std::string> text = contents_of(path, error);
  return text ? [self initWithText:*text] : nil;
}

- (id)copyWithZone:(NSZone*)zone {
  return string_from([self text]);
}
- (id)mutableCopy {
  return [self copy];
}
- (NSString*)description {
  return self;
}
- (NSUInteger)hash {
  return std::hash<std::string_view>{}([self text]);
}
- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[NSString class]] && [self isEqualToString:other];
}

- (const char*)UTF8String {
  return [self text].data();
}
- (const char*)fileSystemRepresentation {
  return self.UTF8String;
}
- (const char*)cStringUsingEncoding:(NSStringEncoding)encoding {
  return self.UTF8String;
}
- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
  return [self text].size();
}

- (NSData*)dataUsingEncoding:(NSStringEncoding)encoding {
  return [NSData dataWithBytes:self.UTF8String length:[self text].size()];
}

- (NSUInteger)length {
  return to_utf16([self text]).size();
}

- (unichar)characterAtIndex:(NSUInteger)index {
  const std::u16string units = to_utf16([self text]);
  require_within({index, 1}, units.size(), _cmd);
  return units[index];
}

- (int)intValue {
  return static_cast<int>(self.integerValue);
}
- (NSInteger)integerValue {
  return strtol(self.UTF8String, nullptr, 10);
}
- (float)floatValue {
  return static_cast<float>(self.doubleValue);
}
- (double)doubleValue {
  const CLocale locale;
  return strtod(self.UTF8String, nullptr);
}

- (BOOL)isEqualToString:(NSString*)other {
  return other != nil && [self text] == [other text];
}

- (NSComparisonResult)compare:(NSString*)other {
  return static_cast<NSComparisonResult>(std::clamp([self text].compare(text_of(other)), -1, 1));
}

- (BOOL)hasPrefix:(NSString*)prefix {
  return prefix.length != 0 && [self text].starts_with(text_of(prefix));
}
- (BOOL)hasSuffix:(NSString*)suffix {
  return suffix.length != 0 && [self text].ends_with(text_of(suffix));
}
- (BOOL)containsString:(NSString*)part {
  return [self rangeOfString:part].length != 0;
}
- (NSRange)rangeOfString:(NSString*)part {
  return [self rangeOfString:part options:0];
}

- (NSRange)rangeOfString:(NSString*)part options:(NSStringCompareOptions)options {
  const bool folds = (options & NSCaseInsensitiveSearch) != 0;
  const std::u16string whole = to_utf16(text_of(folds ? self.lowercaseString : self));
  const std::u16string wanted = to_utf16(text_of(folds ? part.lowercaseString : part));
  const std::size_t at = (options & NSBackwardsSearch) != 0 ? whole.rfind(wanted) : whole.find(wanted);
  return at == std::u16string::npos || wanted.empty() ? NSRange{NSNotFound, 0} : NSRange{at, wanted.size()};
}

- (NSString*)lowercaseString {
  return string_from(lower_case([self text]));
}
- (NSString*)substringFromIndex:(NSUInteger)index {
  return [self substringWithRange:NSMakeRange(index, self.length - index)];
}
- (NSString*)substringToIndex:(NSUInteger)index {
  return [self substringWithRange:NSMakeRange(0, index)];
}

- (NSString*)substringWithRange:(NSRange)range {
  const std::u16string units = to_utf16([self text]);
  require_within(range, units.size(), _cmd);
  return string_from(to_utf8(units.substr(range.location, range.length)));
}

- (NSString*)stringByAppendingString:(NSString*)other {
  return string_from(text_of(self) + text_of(other));
}

- (NSString*)stringByAppendingFormat:(NSString*)format, ... {
  va_list arguments;
  va_start(arguments, format);
  const std::string more = format_objects(format, arguments);
  va_end(arguments);
  return string_from(text_of(self) + more);
}

- (NSString*)stringByReplacingOccurrencesOfString:(NSString*)part withString:(NSString*)replacement {
  return [[self componentsSeparatedByString:part] componentsJoinedByString:replacement];
}

- (NSArray<NSString*>*)componentsSeparatedByString:(NSString*)separator {
  NSMutableArray<NSString*>* const parts = [NSMutableArray new];
  const std::string mark = text_of(separator);
  std::string_view rest = [self text];
  for (std::size_t at = 0; !mark.empty() && (at = rest.find(mark)) != std::string_view::npos;) {
    [parts addObject:string_from(rest.substr(0, at))];
    rest.remove_prefix(at + mark.size());
  }
  [parts addObject:string_from(rest)];
  return parts;
}

- (NSString*)lastPathComponent {
  const std::string_view path = without_last_slashes([self text]);
  return string_from(path == "/" ? path : split(path, '/').back());
}

- (NSString*)pathExtension {
  const auto parts = split(split(without_last_slashes([self text]), '/').back(), '.');
  return string_from(parts.size() > 1 ? parts.back() : "");
}

- (NSString*)stringByDeletingLastPathComponent {
  const std::string_view path = without_last_slashes([self text]);
  const std::size_t slash = path.rfind('/');
  return string_from(slash == std::string_view::npos ? "" : without_last_slashes(path.substr(0, slash + 1)));
}

- (NSString*)stringByAppendingPathComponent:(NSString*)component {
  const bool has_slash = [self text].empty() || [self hasSuffix:@"/"] || [component hasPrefix:@"/"];
  return string_from(text_of(self) + (has_slash ? "" : "/") + text_of(component));
}

@end

@implementation NSMutableString {
  std::string text_;
}

- (std::string_view)text {
  return text_;
}

- (instancetype)initWithText:(std::string_view)text {
  text_ = text;
  return self;
}

- (void)appendString:(NSString*)other {
  text_ += text_of(other);
}

- (void)appendFormat:(NSString*)format, ... {
  va_list arguments;
  va_start(arguments, format);
  text_ += format_objects(format, arguments);
  va_end(arguments);
}

@end

@implementation NSConstantString

- (std::string_view)text {
  struct Layout {
    void* isa;
    std::uint32_t encoding, length, bytes, hash;
    const void* data;
  };
  const auto& literal = layout_of<Layout>(self);
  if (literal.encoding == 0) return {static_cast<const char*>(literal.data), literal.length};
  return keep_text(self, to_utf8({static_cast<const char16_t*>(literal.data), literal.length}));
}

@end

/// A short literal lies in the pointer itself: 7 bits for each character from the top, and its length.
@interface GridsanTinyString : NSString
@end

@implementation GridsanTinyString

- (std::string_view)text {
  const auto bits = reinterpret_cast<std::uintptr_t>((__bridge void*)self);
  std::string text;
  for (unsigned index = 0; index < (bits >> 3U & 31U); ++index)
    text += static_cast<char>(bits >> (57 - 7 * index) & 127U);
  return keep_text(self, text);
}

@end

/// A literal of CoreFoundation's, which is what metal-cpp's MTLSTR makes.
@interface GridsanCFString : NSString
@end

@implementation GridsanCFString

- (std::string_view)text {
  struct Layout {
    void* isa;
    unsigned flags;
    const void* data;
    std::size_t length;
  };
  constexpr unsigned is_utf16 = 0x10;
  const auto& literal = layout_of<Layout>(self);
  if ((literal.flags & is_utf16) == 0) return {static_cast<const char*>(literal.data), literal.length};
  return keep_text(self, to_utf8({static_cast<const char16_t*>(literal.data), literal.length}));
}

@end
