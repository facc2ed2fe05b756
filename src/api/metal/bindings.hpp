// What a compute encoder has bound, and how that becomes a kernel's arguments. All of this may refuse.
#pragma once

#include <map>

#include "api/metal/library.hpp"
#include "api/metal/resource.hpp"

namespace gridsan::metal {

class Bindings {
 public:
  /// Each takes nil, to unbind.
  void set_buffer(NSUInteger index, id<MTLBuffer> buffer, NSUInteger offset);
  void set_texture(NSUInteger index, id<MTLTexture> texture);
  void set_sampler(NSUInteger index, id<MTLSamplerState> sampler);

  void set_offset(NSUInteger index, NSUInteger offset);
  void set_bytes(NSUInteger index, const void* bytes, NSUInteger length);
  void set_threadgroup_length(NSUInteger index, NSUInteger length);

  struct Call {
    Arguments arguments;
    std::vector<Memory> memory;
    std::vector<MTLResource*> resources;
  };
  [[nodiscard]] Call call_of(MTLComputePipelineState* pipeline) const;

 private:
  struct Slot {
    MTLResource* resource = nil;  ///< Nil for bytes, and for a number.
    Memory memory;
    std::uint64_t number = 0;  ///< An offset, a length, or a sampler's bits.
    LazyLocation bound;
  };
  class Argument;

  void set(ParameterKind kind, NSUInteger index, std::optional<Slot> slot);

  std::map<std::pair<ParameterKind, NSUInteger>, Slot> slots_;
};

}  // namespace gridsan::metal
