// A pool in a buffer. A mark counts for what is encoded after it, though all runs at one `commit`.
// RUN(correct): gridsan run --werror %s %S/../metal-host/kernels.metal -- 0
// RUN(faulty): gridsan run %s %S/../metal-host/kernels.metal -- 1
// OUTPUT: 4.5
// EXPECT-ANYWHERE(faulty): uninitialized
#import <gridsan/pool.h>

#import "../metal-host/common.h"

static id<MTLBuffer> arena;

static void scale(id<MTLComputeCommandEncoder> encoder, NSUInteger offset, int count)
{
    const float factor = 1.5f;
    [encoder setComputePipelineState:pipeline(@"scale")];
    [encoder setBuffer:arena offset:offset atIndex:0];
    [encoder setBytes:&factor length:sizeof factor atIndex:1];
    [encoder dispatchThreads:line(count) threadsPerThreadgroup:line(32)];
}

int main(int argc, char **argv)
{
    const int extra = atoi(argv[1]);
    start();
    id<MTLBuffer> data = floats(64);
    arena = [device newBufferWithLength:4096 options:MTLResourceStorageModePrivate];
    const GridsanPool pool = gridsan_pool_create_in_buffer((__bridge void *)arena, 0, arena.length, 0);
    gridsan_pool_alloc_at(pool, 0, 256); // EXPECT(faulty): out-of-bounds
    gridsan_pool_alloc_at(pool, 256, 256);

    id<MTLCommandBuffer> commands = [queue commandBuffer];
    id<MTLBlitCommandEncoder> blit = [commands blitCommandEncoder];
    [blit copyFromBuffer:data sourceOffset:0 toBuffer:arena destinationOffset:0 size:256];
    [blit fillBuffer:arena range:NSMakeRange(256, 256 + extra) value:0]; // EXPECT(faulty): out-of-bounds
    [blit endEncoding];

    id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoder];
    scale(encoder, 0, 64 + extra);
    scale(encoder, 256, 64);
    gridsan_pool_free_at(pool, 256); // EXPECT(faulty): use-after-free
    if (extra) scale(encoder, 256, 1);
    gridsan_pool_alloc_at(pool, 256, 16);
    if (extra) scale(encoder, 256, 4);
    [encoder endEncoding];

    blit = [commands blitCommandEncoder];
    [blit copyFromBuffer:arena sourceOffset:0 toBuffer:data destinationOffset:0 size:256];
    [blit endEncoding];
    gridsan_pool_reset(pool);
    finish(commands);
    printf("%g\n", at(data, 3));
}
