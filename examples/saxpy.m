// y = 2x + y in Metal, with the kernel in saxpy.metal. usage: saxpy [ELEMENTS]
#import <Metal/Metal.h>
#include <stdio.h>
#include <stdlib.h>

static id<MTLBuffer> ones(id<MTLDevice> device, int n) {
  id<MTLBuffer> buffer = [device newBufferWithLength:n * sizeof(float) options:MTLResourceStorageModeShared];
  float *values = buffer.contents;
  for (int i = 0; i < n; ++i) values[i] = 1;
  return buffer;
}

int main(int argc, char **argv) {
  @autoreleasepool {
    const int n = argc > 1 ? atoi(argv[1]) : 1000;
    const float a = 2;
    id<MTLDevice> device = MTLCreateSystemDefaultDevice();
    id<MTLFunction> function = [[device newDefaultLibrary] newFunctionWithName:@"saxpy"];
    id<MTLBuffer> x = ones(device, n), y = ones(device, n);

    id<MTLCommandBuffer> commands = [[device newCommandQueue] commandBuffer];
    id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoder];
    [encoder setComputePipelineState:[device newComputePipelineStateWithFunction:function error:nil]];
    [encoder setBytes:&a length:sizeof a atIndex:0];
    [encoder setBuffer:x offset:0 atIndex:1];
    [encoder setBuffer:y offset:0 atIndex:2];
    [encoder dispatchThreads:MTLSizeMake(n, 1, 1) threadsPerThreadgroup:MTLSizeMake(256, 1, 1)];
    [encoder endEncoding];
    [commands commit];
    [commands waitUntilCompleted];

    const float last = ((const float *)y.contents)[n - 1];
    printf("y[%d] = %g\n", n - 1, last);
    return last == 3 ? 0 : 1;
  }
}
