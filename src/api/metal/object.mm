#include "api/metal/object.hpp"

#include "api/metal/objc/runtime.hpp"
#include "symbols/host_caller.hpp"

using namespace gridsan;

@implementation MTLObject

- (id<MTLDevice>)device {
  return MTLCreateSystemDefaultDevice();
}
- (void)dealloc {
  objc::note_last_release((__bridge void*)self, host_caller());
}

@end

void metal::require_kind(id object, Class type, std::string_view what) {
  if (object == nil) {
    refuse_nil({.message = fmt::format("{} is nil", what),
                .help = "check the result, and the NSError, of the call that was to make it"});
  }
  if ([object isKindOfClass:type]) return;
  if (object_getClass(object) == objc::released_marker()) decline(refused);  // That message has reported it.
  require(false, "{} is of the class {}, not {}", what, class_getName([object class]), class_getName(type));
}

void metal::fail_with(NSError* __autoreleasing* error, MTLLibraryError code, std::string_view description) {
  if (error != nullptr) *error = make_error(MTLLibraryErrorDomain, code, description);
  decline(refused);
}
