// A program that counts references by hand is built without ARC.
// RUN: gridsan run %s
// OUTPUT: counts 2 1, captured 16
#import <Metal/Metal.h>

int main(void)
{
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    id<MTLDevice> device = MTLCreateSystemDefaultDevice();
    id<MTLCommandQueue> queue = [device newCommandQueue];
    id<MTLBuffer> buffer = [device newBufferWithLength:16 options:0];
    int *contents = buffer.contents;
    NSUInteger (^length)(void) = [^{ return buffer.length; } copy];
    const NSUInteger both = buffer.retainCount;
    [buffer release];
    printf("counts %lu %lu, captured %lu\n", both, buffer.retainCount, length());

    id<MTLCommandBuffer> commands = [queue commandBufferWithUnretainedReferences];
    id<MTLBlitCommandEncoder> blit = [commands blitCommandEncoder];
    [blit fillBuffer:buffer range:NSMakeRange(0, 16) value:1];
    [blit endEncoding];
    [length release];
    [commands commit]; // EXPECT: use-after-free
    [buffer length];   // EXPECT: use-after-free
    contents[0] = 1;   // EXPECT: use-after-free
    [commands release];
    [pool drain]; // EXPECT: use-after-free
}
