// Formats, the log, errors and exceptions.
#include <cerrno>

#include "api/metal/foundation/bridge.hpp"
#include "support/c_locale.hpp"
#include "support/files.hpp"
#include "support/input_error.hpp"

using namespace gridsan;
using namespace gridsan::metal;

namespace {

template <class Value>
std::string print(const std::string& conversion, Value value) {
  const CLocale locale;
  std::string text(std::max(0, snprintf(nullptr, 0, conversion.c_str(), value)), '\0');
  snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

/// `conversion` runs from its `%` to its letter.
std::string convert(std::string conversion, va_list arguments) {
  for (std::size_t star = 0; (star = conversion.find('*')) != std::string::npos;)
    conversion.replace(star, 1, std::to_string(va_arg(arguments, int)));
  const auto has_any = [&](const char* letters) {
    return conversion.find_first_of(letters) != std::string::npos;
  };
  if (conversion.back() == '%') return "%";
  if (conversion.back() == '@') {
    id const object = va_arg(arguments, id);
    conversion.back() = 's';
    return print(conversion, object != nil ? text_of([object description]).c_str() : "(null)");
  }
  if (has_any("sp")) return print(conversion, va_arg(arguments, void*));
  if (has_any("aAeEfFgG"))
    return has_any("L") ? print(conversion, va_arg(arguments, long double))
                        : print(conversion, va_arg(arguments, double));
  return has_any("lqzjt") ? print(conversion, va_arg(arguments, long))
                          : print(conversion, va_arg(arguments, int));
}

}  // namespace

std::string metal::format_objects(NSString* format, va_list arguments) {
  const std::string pattern = text_of(format);
  std::string text;
  std::size_t at = 0;
  for (std::size_t start = 0; (start = pattern.find('%', at)) != std::string::npos;) {
    const std::size_t letter = pattern.find_first_of("%@aAcCdeEfFgGiopsuxX", start + 1);
    if (letter == std::string::npos) break;
    text += pattern.substr(at, start - at) + convert(pattern.substr(start, letter + 1 - start), arguments);
    at = letter + 1;
  }
  return text + pattern.substr(at);
}

NSError* metal::make_error(NSErrorDomain domain, NSInteger code, std::string_view description) {
  return [NSError errorWithDomain:domain
                             code:code
                         userInfo:@{NSLocalizedDescriptionKey : string_from(description)}];
}

std::optional<std::string> metal::contents_of(NSString* path, NSError** error) {
  constexpr NSInteger no_such_file = 260;
  try {
    return read_file(text_of(path));
  } catch (const InputError& failure) {
    if (error != nullptr) *error = make_error(NSCocoaErrorDomain, no_such_file, failure.what());
    return std::nullopt;
  }
}

void metal::require_within(NSRange range, NSUInteger size, SEL selector) {
  if (range.location <= size && range.length <= size - range.location) return;
  [NSException raise:@"NSRangeException"
              format:@"%s goes beyond a length of %lu", sel_getName(selector), size];
}

void NSLog(NSString* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string line = std::string(program_invocation_short_name) + ": " + format_objects(format, arguments);
  va_end(arguments);
  if (!line.ends_with('\n')) line += '\n';
  fputs(line.c_str(), stderr);
}

NSString* NSStringFromClass(Class type) { return string_from(class_getName(type)); }

NSString* NSStringFromSelector(SEL selector) { return string_from(sel_getName(selector)); }

NSErrorDomain const NSCocoaErrorDomain = @"NSCocoaErrorDomain";
NSString* const NSLocalizedDescriptionKey = @"NSLocalizedDescription";

@implementation NSError

+ (instancetype)errorWithDomain:(NSErrorDomain)domain code:(NSInteger)code userInfo:(NSDictionary*)details {
  return [[self alloc] initWithDomain:domain code:code userInfo:details];
}

- (instancetype)initWithDomain:(NSErrorDomain)domain code:(NSInteger)code userInfo:(NSDictionary*)details {
  _domain = [domain copy];
  _code = code;
  _userInfo = [details copy];
  return self;
}

- (NSString*)localizedDescription {
  NSString* const given = _userInfo[NSLocalizedDescriptionKey];
  return given != nil ? given : [NSString stringWithFormat:@"%@ error %ld", _domain, _code];
}

- (NSString*)localizedFailureReason {
  return _userInfo[@"NSLocalizedFailureReason"];
}
- (NSString*)localizedRecoverySuggestion {
  return _userInfo[@"NSLocalizedRecoverySuggestion"];
}

- (NSString*)description {
  return [NSString
      stringWithFormat:@"Error Domain=%@ Code=%ld \"%@\"", _domain, _code, self.localizedDescription];
}

@end

@implementation NSException

+ (NSException*)exceptionWithName:(NSString*)name reason:(NSString*)reason userInfo:(NSDictionary*)details {
  NSException* const exception = [self new];
  exception->_name = [name copy];
  exception->_reason = [reason copy];
  return exception;
}

+ (void)raise:(NSString*)name format:(NSString*)format, ... {
  va_list arguments;
  va_start(arguments, format);
  NSString* const reason = string_from(format_objects(format, arguments));
  va_end(arguments);
  [[self exceptionWithName:name reason:reason userInfo:nil] raise];
}

- (void)raise {
  @throw self;
}
- (NSString*)description {
  return [NSString stringWithFormat:@"%@: %@", _name, _reason];
}

@end
