// Work that nothing orders: the host's and the GPU's, that of two queues, and that of a concurrent encoder.
// RUN(host): gridsan run %s %S/kernels.metal -- host
// RUN(queues): gridsan run %s %S/kernels.metal -- queues
// RUN(concurrent): gridsan run %s %S/kernels.metal -- concurrent
// EXPECT-ANYWHERE(queues,concurrent): data-race
// OUTPUT(host): beside 2047, early 6
#import "common.h"

static void host(void)
{
    id<MTLBuffer> data = floats(2048);
    float *values = data.contents;
    id<MTLCommandBuffer> commands = [queue commandBuffer];
    id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoder];
    [encoder setComputePipelineState:pipeline(@"add")];
    for (int index = 0; index < 3; ++index)
        [encoder setBuffer:data offset:0 atIndex:index];
    [encoder dispatchThreads:line(1500) threadsPerThreadgroup:line(32)];
    [encoder endEncoding];
    [commands commit];
    const float beside = values[2047];
    const float early = values[3]; // EXPECT(host): data-race
    printf("beside %g, early %g\n", beside, early);

    id<MTLTexture> texture = [device newTextureWithDescriptor:[MTLTextureDescriptor new]];
    commands = [queue commandBuffer];
    id<MTLBlitCommandEncoder> blit = [commands blitCommandEncoder];
    [blit copyFromTexture:[device newTextureWithDescriptor:[MTLTextureDescriptor new]] toTexture:texture];
    [blit endEncoding];
    [commands commit];
    [texture getBytes:values bytesPerRow:4 fromRegion:MTLRegionMake2D(0, 0, 1, 1) mipmapLevel:0]; // EXPECT(host): data-race
}

int main(int argc, char **argv)
{
    start();
    id<MTLBuffer> data = floats(64);
    if (strcmp(argv[1], "host") == 0) {
        host();
    } else if (strcmp(argv[1], "queues") == 0) {
        id<MTLCommandQueue> other = [device newCommandQueue];
        [scaling([queue commandBuffer], data, 2) commit];
        finish(scaling([other commandBuffer], data, 3));
    } else {
        id<MTLCommandBuffer> commands = [queue commandBuffer];
        id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoderWithDispatchType:MTLDispatchTypeConcurrent];
        encode_scale(encoder, data, 2);
        encode_scale(encoder, data, 3);
        [encoder endEncoding];
        finish(commands);
    }
}
