#include <cstring>

#include "api/metal/bindings.hpp"
#include "api/metal/commands.hpp"
#include "runtime/device.hpp"
#include "symbols/host_caller.hpp"

using namespace gridsan;
using namespace gridsan::metal;

namespace {

LaunchShape shape_of(Dim3 counts, const Dim3& group, bool counts_threads) {
  LaunchShape shape{.group_size = group, .counts_threads = counts_threads};
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    // An empty group must be refused as such, and not as an empty grid.
    shape.threads[axis] =
        counts_threads ? counts[axis] : multiply_add(counts[axis], std::max(group[axis], 1UL));
    if (shape.threads[axis] != 1 || group[axis] != 1) shape.dimensions = axis + 1;
  }
  return shape;
}

/// A dispatch that lacks only its size.
struct Dispatch {
  std::shared_ptr<Program> program;
  Arguments arguments;
  std::vector<Memory> memory;
  LazyLocation caller;

  [[nodiscard]] LaunchCommand prepare(const LaunchShape& shape) const {
    auto prepared = simulator().prepare_launch(program, 0, shape, arguments, caller);
    auto* const launch = std::get_if<LaunchCommand>(&prepared);
    if (launch == nullptr) decline(refused);
    launch->held = memory;
    return std::move(*launch);
  }
};

}  // namespace

@implementation MTLComputePassDescriptor

+ (MTLComputePassDescriptor*)computePassDescriptor {
  return [self new];
}

@end

@implementation MTLComputeCommandEncoder {
  MTLComputePipelineState* pipeline_;
  Bindings bindings_;
  bool has_dispatched_since_barrier_;
}

- (Bindings&)bindings {
  [self openBuffer];
  return bindings_;
}

- (void)endEncoding {
  [super endEncoding];
  bindings_ = {};
}

- (void)setComputePipelineState:(id<MTLComputePipelineState>)pipeline {
  api_call(_cmd, [&] {
    [self openBuffer];
    pipeline_ = checked<MTLComputePipelineState>(pipeline, "the pipeline");
  });
}

- (void)setBytes:(const void*)bytes length:(NSUInteger)length atIndex:(NSUInteger)index {
  api_call(_cmd, [&] { [self bindings].set_bytes(index, bytes, length); });
}

- (void)setBuffer:(id<MTLBuffer>)buffer offset:(NSUInteger)offset atIndex:(NSUInteger)index {
  api_call(_cmd, [&] { [self bindings].set_buffer(index, buffer, offset); });
}

- (void)setBufferOffset:(NSUInteger)offset atIndex:(NSUInteger)index {
  api_call(_cmd, [&] { [self bindings].set_offset(index, offset); });
}

- (void)setBuffers:(const id<MTLBuffer>[])buffers
           offsets:(const NSUInteger[])offsets
         withRange:(NSRange)range {
  api_call(_cmd, [&] {
    for (NSUInteger each = 0; each < range.length; ++each)
      [self bindings].set_buffer(range.location + each, buffers[each], offsets[each]);
  });
}

- (void)setTexture:(id<MTLTexture>)texture atIndex:(NSUInteger)index {
  api_call(_cmd, [&] { [self bindings].set_texture(index, texture); });
}

- (void)setTextures:(const id<MTLTexture>[])textures withRange:(NSRange)range {
  api_call(_cmd, [&] {
    for (NSUInteger each = 0; each < range.length; ++each)
      [self bindings].set_texture(range.location + each, textures[each]);
  });
}

- (void)setSamplerState:(id<MTLSamplerState>)sampler atIndex:(NSUInteger)index {
  api_call(_cmd, [&] { [self bindings].set_sampler(index, sampler); });
}

- (void)setSamplerStates:(const id<MTLSamplerState>[])samplers withRange:(NSRange)range {
  api_call(_cmd, [&] {
    for (NSUInteger each = 0; each < range.length; ++each)
      [self bindings].set_sampler(range.location + each, samplers[each]);
  });
}

- (void)setThreadgroupMemoryLength:(NSUInteger)length atIndex:(NSUInteger)index {
  api_call(_cmd, [&] { [self bindings].set_threadgroup_length(index, length); });
}

- (void)useResource:(id<MTLResource>)resource usage:(MTLResourceUsage)usage {
  api_call(_cmd, [&] { [self.openBuffer use:checked<MTLResource>(resource, "the resource")]; });
}

- (void)useResources:(const id<MTLResource>[])resources
               count:(NSUInteger)count
               usage:(MTLResourceUsage)usage {
  for (NSUInteger each = 0; each < count; ++each) [self useResource:resources[each] usage:usage];
}

- (void)useHeap:(id<MTLHeap>)heap {
  api_call(_cmd, [&] { checked<MTLHeap>(heap, "the heap"); });
}

- (void)memoryBarrierWithScope:(MTLBarrierScope)scope {
  has_dispatched_since_barrier_ = false;
}

- (void)memoryBarrierWithResources:(const id<MTLResource>[])resources count:(NSUInteger)count {
  has_dispatched_since_barrier_ = false;
}

- (Dispatch)dispatchInGroupsOf:(MTLSize)group {
  MTLCommandBuffer* const buffer = self.openBuffer;
  if (pipeline_ == nil)
    refuse_nil({.message = "the encoder has no pipeline", .help = "call `setComputePipelineState:` first"});
  if (const NSUInteger width = pipeline_.threadExecutionWidth;
      pipeline_->needs_whole_subgroups_ && volume(sides_of(group)) % width != 0) {
    refuse(refused,
           {.kind = Kind::invalid_launch,
            .message =
                fmt::format("a threadgroup has {} threads, but the pipeline was promised a multiple of {}",
                            volume(sides_of(group)), width),
            .help = "use such a multiple, or leave `threadGroupSizeIsMultipleOfThreadExecutionWidth` off"});
  }
  Bindings::Call call = bindings_.call_of(pipeline_);
  for (MTLResource* resource : call.resources) [buffer use:resource];
  return {pipeline_->program_, std::move(call.arguments), std::move(call.memory), host_caller()};
}

- (void)add:(std::function<Command()>)make at:(const LazyLocation&)caller {
  const bool is_beside_previous =
      std::exchange(has_dispatched_since_barrier_, true) && _dispatchType == MTLDispatchTypeConcurrent;
  [self.openBuffer add:Work{call_name(), caller, std::move(make), is_beside_previous}];
}

- (void)dispatch:(MTLSize)counts group:(MTLSize)group countsThreads:(bool)counts_threads {
  const Dispatch dispatch = [self dispatchInGroupsOf:group];
  LaunchCommand launch = dispatch.prepare(shape_of(sides_of(counts), sides_of(group), counts_threads));
  const auto make = [ready = std::move(launch)] { return Command{ready}; };
  [self add:make at:dispatch.caller];
}

- (void)dispatchThreads:(MTLSize)threads threadsPerThreadgroup:(MTLSize)group {
  api_call(_cmd, [&] { [self dispatch:threads group:group countsThreads:true]; });
}

- (void)dispatchThreadgroups:(MTLSize)groups threadsPerThreadgroup:(MTLSize)group {
  api_call(_cmd, [&] { [self dispatch:groups group:group countsThreads:false]; });
}

- (void)dispatchThreadgroupsWithIndirectBuffer:(id<MTLBuffer>)buffer
                          indirectBufferOffset:(NSUInteger)offset
                         threadsPerThreadgroup:(MTLSize)group {
  api_call(_cmd, [&] {
    using Counts = std::array<std::uint32_t, 3>;
    auto* const known = checked<MTLBuffer>(buffer, "the indirect buffer");
    require(offset % alignof(Counts) == 0, "the offset {} is no multiple of {}", offset, alignof(Counts));
    const Place place = [known placeAt:offset size:sizeof(Counts)];
    const Dispatch dispatch = [self dispatchInGroupsOf:group];
    [self.openBuffer use:known];
    const auto make = [dispatch, place, group] {
      Counts counts{};
      std::memcpy(counts.data(), place.memory->storage->data() + place.offset, sizeof counts);
      // A kernel that finds no work for the next one writes zero, so here that is no fault.
      if (std::ranges::count(counts, 0) != 0) decline(refused);
      return dispatch.prepare(shape_of({counts[0], counts[1], counts[2]}, sides_of(group), false));
    };
    [self add:make at:dispatch.caller];
  });
}

@end
