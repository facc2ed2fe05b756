// Files, the process, and time.
#include <QuartzCore/QuartzCore.h>
#include <mach/mach_time.h>

#include <chrono>
#include <filesystem>
#include <mutex>
#include <thread>

#include "api/metal/bundle.hpp"
#include "api/metal/foundation/bridge.hpp"
#include "support/text.hpp"

using namespace gridsan;
using namespace gridsan::metal;

// toolchain/metal_host.cpp defines these in the program. Each ends with a null.
extern "C" [[gnu::weak]] const char* const MTLGridsanFiles[];
extern "C" [[gnu::weak]] const char* const MTLGridsanOptions[];

namespace {

std::vector<std::string> words_of(const char* const* list) {
  std::vector<std::string> words;
  for (; list != nullptr && *list != nullptr; ++list) words.emplace_back(*list);
  return words;
}

template <class Clock>
double seconds_on() {
  return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

}  // namespace

std::vector<std::string> metal::bundled_files() { return words_of(MTLGridsanFiles); }

std::vector<std::string> metal::bundled_options() { return words_of(MTLGridsanOptions); }

CFTimeInterval CACurrentMediaTime() { return seconds_on<std::chrono::steady_clock>(); }

CFAbsoluteTime CFAbsoluteTimeGetCurrent() {
  constexpr double start_of_2001 = 978'307'200;
  return seconds_on<std::chrono::system_clock>() - start_of_2001;
}

uint64_t mach_absolute_time() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

int mach_timebase_info(mach_timebase_info_t ratio) {
  *ratio = {1, 1};
  return 0;
}

@implementation NSURL

+ (instancetype)fileURLWithPath:(NSString*)path {
  return [[self alloc] initFileURLWithPath:path];
}
+ (instancetype)URLWithString:(NSString*)text {
  return [[self alloc] initWithString:text];
}

- (instancetype)initFileURLWithPath:(NSString*)path {
  _path = [path copy];
  return self;
}

- (instancetype)initWithString:(NSString*)text {
  NSString* const scheme = @"file://";
  return [self initFileURLWithPath:[text hasPrefix:scheme] ? [text substringFromIndex:scheme.length] : text];
}

- (const char*)fileSystemRepresentation {
  return _path.UTF8String;
}
- (NSString*)description {
  return [@"file://" stringByAppendingString:_path];
}

- (NSURL*)URLByAppendingPathComponent:(NSString*)component {
  return [NSURL fileURLWithPath:[_path stringByAppendingPathComponent:component]];
}

@end

@implementation NSBundle

+ (NSBundle*)mainBundle {
  static void* const bundle = (__bridge_retained void*)[NSBundle new];
  return (__bridge NSBundle*)bundle;
}

+ (NSBundle*)bundleForClass:(Class)type {
  return self.mainBundle;
}
- (NSString*)bundlePath {
  return NSFileManager.defaultManager.currentDirectoryPath;
}
- (NSString*)resourcePath {
  return self.bundlePath;
}

- (NSString*)pathForResource:(NSString*)name ofType:(NSString*)extension {
  NSString* const file = extension.length != 0 ? [name stringByAppendingFormat:@".%@", extension] : name;
  const std::vector<std::string> bundled = bundled_files();
  for (const std::string& path : bundled)
    if (path.ends_with("/" + text_of(file))) return string_from(path);
  NSString* const path = [self.resourcePath stringByAppendingPathComponent:file];
  // The .metal files stand in for whatever library was made from them.
  const bool is_stood_in_for = !bundled.empty() && [file hasSuffix:@".metallib"];
  return is_stood_in_for || [NSFileManager.defaultManager fileExistsAtPath:path] ? path : nil;
}

- (NSURL*)URLForResource:(NSString*)name withExtension:(NSString*)extension {
  NSString* const path = [self pathForResource:name ofType:extension];
  return path != nil ? [NSURL fileURLWithPath:path] : nil;
}

@end

@implementation NSFileManager

+ (NSFileManager*)defaultManager {
  static void* const manager = (__bridge_retained void*)[NSFileManager new];
  return (__bridge NSFileManager*)manager;
}

- (NSString*)currentDirectoryPath {
  std::error_code ignored;
  return string_from(std::filesystem::current_path(ignored).native());
}

- (BOOL)fileExistsAtPath:(NSString*)path {
  return access(text_of(path).c_str(), F_OK) == 0;
}

@end

@implementation NSProcessInfo

+ (NSProcessInfo*)processInfo {
  static void* const process = (__bridge_retained void*)[NSProcessInfo new];
  return (__bridge NSProcessInfo*)process;
}

- (NSArray<NSString*>*)arguments {
  const std::string line = contents_of(@"/proc/self/cmdline", nullptr).value_or("");
  NSMutableArray<NSString*>* const words = [NSMutableArray new];
  for (const std::string_view word : split(line, '\0')) [words addObject:string_from(word)];
  [words removeLastObject];  // Each word ends with the separator.
  return words;
}

- (NSDictionary<NSString*, NSString*>*)environment {
  NSMutableDictionary<NSString*, NSString*>* const variables = [NSMutableDictionary new];
  for (const std::string& entry : words_of(environ))
    if (const std::size_t sign = entry.find('='); sign != std::string::npos)
      variables[string_from(entry.substr(0, sign))] = string_from(entry.substr(sign + 1));
  return variables;
}

- (NSUInteger)processorCount {
  return sysconf(_SC_NPROCESSORS_CONF);
}
- (NSUInteger)activeProcessorCount {
  return sysconf(_SC_NPROCESSORS_ONLN);
}
- (unsigned long long)physicalMemory {
  return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}
- (NSTimeInterval)systemUptime {
  return CACurrentMediaTime();
}

@end

@implementation NSThread

+ (void)sleepForTimeInterval:(NSTimeInterval)seconds {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

@end

@implementation NSLock {
  std::mutex mutex_;
}

- (void)lock {
  mutex_.lock();
}
- (void)unlock {
  mutex_.unlock();
}

@end

@implementation NSDate

+ (instancetype)date {
  return [self new];
}

- (instancetype)init {
  _timeIntervalSince1970 = seconds_on<std::chrono::system_clock>();
  return self;
}

- (NSTimeInterval)timeIntervalSinceNow {
  return [self timeIntervalSinceDate:[NSDate new]];
}
- (NSTimeInterval)timeIntervalSinceDate:(NSDate*)earlier {
  return _timeIntervalSince1970 - earlier.timeIntervalSince1970;
}

@end
