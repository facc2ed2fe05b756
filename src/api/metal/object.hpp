// The base of all that a device makes. Each class has the name of the protocol that it implements.
#pragma once

#include <Metal/Metal.h>

#include "api/metal/call.hpp"
#include "api/metal/foundation/bridge.hpp"

@interface MTLObject : NSObject <GridsanDeviceObject>
@property(copy) NSString* label;
@property(readonly) id<MTLDevice> device;
@end

namespace gridsan::metal {

/// Refuses nil, and an object of another class. `what` is a phrase for the message.
void require_kind(id object, Class type, std::string_view what);

template <class Object>
Object* checked(id object, std::string_view what) {
  require_kind(object, [Object class], what);
  return object;
}

/// Fails a call that tells the program why by an error, and so gives no finding. `error` may be null.
[[noreturn]] void fail_with(NSError * __autoreleasing * error, MTLLibraryError code,
                            std::string_view description);

inline std::array<std::uint64_t, 3> sides_of(MTLSize size) { return {size.width, size.height, size.depth}; }

}  // namespace gridsan::metal
