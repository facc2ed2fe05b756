// What the cases in this folder start from.
#import <Metal/Metal.h>

static id<MTLDevice> device;
static id<MTLLibrary> library;
static id<MTLCommandQueue> queue;

static void start(void) {
  device = MTLCreateSystemDefaultDevice();
  library = [device newDefaultLibrary];
  queue = [device newCommandQueue];
}

static id<MTLComputePipelineState> pipeline(NSString* name) {
  return [device newComputePipelineStateWithFunction:[library newFunctionWithName:name] error:nil];
}

/// It holds 0, 1, 2...
static id<MTLBuffer> floats(int count) {
  id<MTLBuffer> buffer = [device newBufferWithLength:count * sizeof(float) options:0];
  for (int i = 0; i < count; ++i) ((float*)buffer.contents)[i] = i;
  return buffer;
}

static float at(id<MTLBuffer> buffer, int index) { return ((float*)buffer.contents)[index]; }

static MTLSize line(NSUInteger width) { return MTLSizeMake(width, 1, 1); }

static void encode_scale(id<MTLComputeCommandEncoder> encoder, id<MTLBuffer> buffer, float factor) {
  static id<MTLComputePipelineState> scale;
  if (!scale) scale = pipeline(@"scale");
  [encoder setComputePipelineState:scale];
  [encoder setBuffer:buffer offset:0 atIndex:0];
  [encoder setBytes:&factor length:sizeof factor atIndex:1];
  [encoder dispatchThreads:line(buffer.length / sizeof(float)) threadsPerThreadgroup:line(32)];
}

static id<MTLCommandBuffer> scaling(id<MTLCommandBuffer> commands, id<MTLBuffer> buffer, float factor) {
  id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoder];
  encode_scale(encoder, buffer, factor);
  [encoder endEncoding];
  return commands;
}

static void finish(id<MTLCommandBuffer> commands) {
  [commands commit];
  [commands waitUntilCompleted];
}
