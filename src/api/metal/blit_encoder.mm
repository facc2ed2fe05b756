#include "api/metal/commands.hpp"
#include "symbols/host_caller.hpp"

using namespace gridsan;
using namespace gridsan::metal;

@implementation MTLBlitCommandEncoder

- (void)add:(const Command&)command {
  const auto make = [command] { return command; };
  [self.openBuffer add:Work{call_name(), host_caller(), make}];
}

- (Place)placeIn:(id<MTLBuffer>)buffer
          offset:(NSUInteger)offset
          extent:(const Dim3&)extent
         pitches:(Pitches)given {
  auto* const known = checked<MTLBuffer>(buffer, "a buffer");
  const Pitches pitches = checked_pitches(extent, given.row, given.slice);
  Place place = [known placeAt:offset size:volume(extent) != 0 ? span_of(extent, pitches) : 0];
  place.row_pitch = pitches.row;
  place.slice_pitch = pitches.slice;
  [self.openBuffer use:known];
  return place;
}

- (Place)placeIn:(id<MTLBuffer>)buffer range:(NSRange)range {
  return [self placeIn:buffer offset:range.location extent:Dim3{range.length, 1, 1} pitches:Pitches{}];
}

- (MTLTexture*)use:(id<MTLTexture>)texture {
  auto* const known = checked<MTLTexture>(texture, "a texture");
  [self.openBuffer use:known];
  return known;
}

- (void)fillBuffer:(id<MTLBuffer>)buffer range:(NSRange)range value:(uint8_t)value {
  api_call(_cmd, [&] {
    [self add:FillCommand{[self placeIn : buffer range : range], { range.length, 1, 1 }, {std::byte{value}}}];
  });
}

- (void)copyFromBuffer:(id<MTLBuffer>)source
          sourceOffset:(NSUInteger)from
              toBuffer:(id<MTLBuffer>)destination
     destinationOffset:(NSUInteger)to
                  size:(NSUInteger)size {
  guarded_call("copyFromBuffer", [&] {
    const CopyCommand copy{[self placeIn:source range:NSMakeRange(from, size)],
                           [self placeIn : destination range : NSMakeRange(to, size)],
                           { size, 1, 1 }};
    require(source != destination || std::max(from, to) - std::min(from, to) >= size,
            "the source and the destination overlap");
    [self add:copy];
  });
}

- (void)copyFromBuffer:(id<MTLBuffer>)source
           sourceOffset:(NSUInteger)offset
      sourceBytesPerRow:(NSUInteger)row_pitch
    sourceBytesPerImage:(NSUInteger)image_pitch
             sourceSize:(MTLSize)size
              toTexture:(id<MTLTexture>)destination
       destinationSlice:(NSUInteger)slice
       destinationLevel:(NSUInteger)level
      destinationOrigin:(MTLOrigin)origin {
  guarded_call("copyFromBuffer", [&] {
    MTLTexture* const texture = [self use:destination];
    const Place to = [texture placeOf:MTLRegion{origin, size} level:level slice:slice];
    const Dim3 extent = [texture extentOf:size];
    [self add:CopyCommand{[self placeIn:source
                                 offset:offset
                                 extent:extent
                                pitches:Pitches{row_pitch, image_pitch}],
                          to, extent}];
  });
}

- (void)copyFromTexture:(id<MTLTexture>)source
                 sourceSlice:(NSUInteger)slice
                 sourceLevel:(NSUInteger)level
                sourceOrigin:(MTLOrigin)origin
                  sourceSize:(MTLSize)size
                    toBuffer:(id<MTLBuffer>)destination
           destinationOffset:(NSUInteger)offset
      destinationBytesPerRow:(NSUInteger)row_pitch
    destinationBytesPerImage:(NSUInteger)image_pitch {
  guarded_call("copyFromTexture", [&] {
    MTLTexture* const texture = [self use:source];
    const Place from = [texture placeOf:MTLRegion{origin, size} level:level slice:slice];
    const Dim3 extent = [texture extentOf:size];
    [self add:CopyCommand{from,
                          [self placeIn:destination
                                 offset:offset
                                 extent:extent
                                pitches:Pitches{row_pitch, image_pitch}],
                          extent}];
  });
}

- (void)copyFromTexture:(id<MTLTexture>)source
            sourceSlice:(NSUInteger)from_slice
            sourceLevel:(NSUInteger)from_level
           sourceOrigin:(MTLOrigin)from_origin
             sourceSize:(MTLSize)size
              toTexture:(id<MTLTexture>)destination
       destinationSlice:(NSUInteger)slice
       destinationLevel:(NSUInteger)level
      destinationOrigin:(MTLOrigin)origin {
  guarded_call("copyFromTexture", [&] {
    MTLTexture* const from = [self use:source];
    MTLTexture* const to = [self use:destination];
    require([from extentOf:size] == [to extentOf:size], "the texels of the two textures differ in size");
    [self
        add:CopyCommand{[from placeOf:MTLRegion{from_origin, size} level:from_level slice:from_slice],
                        [to placeOf:MTLRegion{origin, size} level:level slice:slice], [from extentOf:size]}];
  });
}

- (void)copyFromTexture:(id<MTLTexture>)source toTexture:(id<MTLTexture>)destination {
  const MTLSize size{source.width, source.height, source.depth};
  const NSUInteger slices = std::max(std::min(source.arrayLength, destination.arrayLength), 1UL);
  for (NSUInteger slice = 0; slice < slices; ++slice)
    [self copyFromTexture:source
              sourceSlice:slice
              sourceLevel:0
             sourceOrigin:MTLOrigin {}
               sourceSize:size
                toTexture:destination
         destinationSlice:slice
         destinationLevel:0
        destinationOrigin:MTLOrigin{}];
}

- (void)synchronizeResource:(id<MTLResource>)resource {
  api_call(_cmd, [&] { expect_managed(checked<MTLResource>(resource, "the resource")); });
}

- (void)synchronizeTexture:(id<MTLTexture>)texture slice:(NSUInteger)slice level:(NSUInteger)level {
  [self synchronizeResource:texture];
}

- (void)optimizeContentsForGPUAccess:(id<MTLTexture>)texture {
  api_call(_cmd, [&] { [self use:texture]; });
}
- (void)optimizeContentsForCPUAccess:(id<MTLTexture>)texture {
  api_call(_cmd, [&] { [self use:texture]; });
}

@end
