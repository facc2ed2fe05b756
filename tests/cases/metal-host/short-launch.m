// The count of threadgroups is rounded down. A buffer that is mostly unused is a pool, and no mistake.
// RUN(short): gridsan run %s %S/kernels.metal -- 100
// RUN(pool): gridsan run %s %S/kernels.metal --werror -- 1000
// EXPECT-WARNING-ANYWHERE(short): incomplete-coverage
// OUTPUT: 190 0
#import "common.h"

int main(int argc, char **argv)
{
    start();
    id<MTLBuffer> in = floats(1000), out = [device newBufferWithLength:atoi(argv[1]) * sizeof(float) options:0];
    id<MTLCommandBuffer> commands = [queue commandBuffer];
    id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoder];
    [encoder setComputePipelineState:pipeline(@"add")];
    [encoder setBuffer:in offset:0 atIndex:0];
    [encoder setBuffer:in offset:0 atIndex:1];
    [encoder setBuffer:out offset:0 atIndex:2];
    [encoder dispatchThreadgroups:line(100 / 32) threadsPerThreadgroup:line(32)];
    [encoder endEncoding];
    finish(commands);
    printf("%g %g\n", at(out, 95), at(out, 96));
}
