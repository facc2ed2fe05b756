// Between Foundation's objects and the standard library's.
#pragma once

#include <Foundation/Foundation.h>

#include <optional>
#include <string>
#include <string_view>

namespace gridsan::metal {

/// In UTF-8. Empty for nil.
std::string text_of(NSString* string);
NSString* string_from(std::string_view text);
/// As printf, and `%@` gives an object's description.
std::string format_objects(NSString* format, va_list arguments);

NSError* make_error(NSErrorDomain domain, NSInteger code, std::string_view description);
/// Nothing if the file cannot be read. `error` may be null.
std::optional<std::string> contents_of(NSString* path, NSError** error);

/// Ends the program as Foundation's NSRangeException does, unless the range lies within `size`.
void require_within(NSRange range, NSUInteger size, SEL selector);

}  // namespace gridsan::metal
