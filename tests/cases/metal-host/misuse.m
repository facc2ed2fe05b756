// Calls that Metal forbids. Each is a finding at its line, and the program goes on.
// RUN: gridsan run %s %S/kernels.metal --device apple-a14
// OUTPUT: status 5, code 8
// OUTPUT: the end
#import "common.h"

static void bindings(id<MTLComputeCommandEncoder> encoder)
{
    id<MTLBuffer> data = floats(32);
    static char bytes[5000];
    [encoder dispatchThreads:line(32) threadsPerThreadgroup:line(32)]; // EXPECT: api-misuse
    [encoder setComputePipelineState:pipeline(@"scale")];
    [encoder setBuffer:data offset:0 atIndex:0];
    [encoder dispatchThreads:line(32) threadsPerThreadgroup:line(32)]; // EXPECT: api-misuse
    [encoder setBytes:bytes length:2 atIndex:1];                       // EXPECT: api-misuse
    [encoder dispatchThreads:line(32) threadsPerThreadgroup:line(32)];
    [encoder setBuffer:floats(2) offset:2 atIndex:1]; // EXPECT: api-misuse
    [encoder dispatchThreads:MTLSizeMake(8, 4, 1) threadsPerThreadgroup:line(8)]; // EXPECT: invalid-launch
    [encoder setBytes:bytes length:sizeof bytes atIndex:1];                       // EXPECT: api-misuse
    [encoder dispatchThreads:line(2048) threadsPerThreadgroup:line(2048)];        // EXPECT: invalid-launch
    [encoder dispatchThreadgroups:line(0) threadsPerThreadgroup:line(32)];        // EXPECT: invalid-launch
    [encoder dispatchThreadgroups:line(2) threadsPerThreadgroup:line(32)];        // EXPECT: out-of-bounds
    [encoder setBuffer:data offset:4096 atIndex:2];                               // EXPECT: api-misuse
    [encoder setBuffer:data offset:0 atIndex:31];                                 // EXPECT: api-misuse

    [encoder setComputePipelineState:pipeline(@"reverse")];
    [encoder dispatchThreads:line(32) threadsPerThreadgroup:line(32)]; // EXPECT: api-misuse
    [encoder setThreadgroupMemoryLength:130 atIndex:0];                // EXPECT: api-misuse
    [encoder setThreadgroupMemoryLength:65536 atIndex:0];
    [encoder dispatchThreads:line(32) threadsPerThreadgroup:line(32)]; // EXPECT: invalid-launch
}

static void textures(id<MTLComputeCommandEncoder> encoder)
{
    MTLTextureDescriptor *shape = [MTLTextureDescriptor texture2DDescriptorWithPixelFormat:MTLPixelFormatRGBA8Unorm width:4 height:4 mipmapped:NO];
    id<MTLTexture> in = [device newTextureWithDescriptor:shape], out = [device newTextureWithDescriptor:shape];
    char texels[128] = {0};
    [in replaceRegion:MTLRegionMake2D(2, 0, 4, 4) mipmapLevel:0 withBytes:texels bytesPerRow:16]; // EXPECT: out-of-bounds
    [in replaceRegion:MTLRegionMake2D(0, 0, 4, 4) mipmapLevel:0 withBytes:texels bytesPerRow:4];  // EXPECT: api-misuse
    [encoder setComputePipelineState:pipeline(@"shift")];
    [encoder setTexture:in atIndex:0];
    [encoder setTexture:out atIndex:1]; // EXPECT: api-misuse
    [encoder setSamplerState:[device newSamplerStateWithDescriptor:[MTLSamplerDescriptor new]] atIndex:0];
    [encoder dispatchThreads:MTLSizeMake(4, 4, 1) threadsPerThreadgroup:MTLSizeMake(4, 4, 1)];
}

static void resources(void)
{
    [device newBufferWithLength:0 options:0];                                       // EXPECT: api-misuse
    [device newBufferWithLength:device.maxBufferLength + 1 options:0];              // EXPECT: api-misuse
    [[device newBufferWithLength:4 options:MTLResourceStorageModePrivate] contents]; // EXPECT: api-misuse
    [floats(1) didModifyRange:NSMakeRange(0, 4)];                                   // EXPECT-WARNING: api-misuse
    [device newComputePipelineStateWithFunction:[library newFunctionWithName:@"absent"] error:nil]; // EXPECT: api-misuse
    [device newComputePipelineStateWithFunction:[library newFunctionWithName:@"count"] error:nil];  // EXPECT: api-misuse
    const float wrong = 1;
    MTLFunctionConstantValues *values = [MTLFunctionConstantValues new];
    [values setConstantValue:&wrong type:MTLDataTypeFloat atIndex:0];
    [library newFunctionWithName:@"count" constantValues:values error:nil]; // EXPECT: api-misuse
}

static void working_set(void)
{
    id<MTLCommandBuffer> commands = [queue commandBuffer];
    id<MTLBlitCommandEncoder> blit = [commands blitCommandEncoder];
    for (int part = 0; part < 9; ++part) {
        id<MTLBuffer> large = [device newBufferWithLength:device.recommendedMaxWorkingSetSize / 8 options:0]; // EXPECT-WARNING: api-misuse
        [blit fillBuffer:large range:NSMakeRange(0, 4) value:1];
    }
    [blit fillBuffer:floats(1) range:NSMakeRange(0, 8) value:1]; // EXPECT: out-of-bounds
    [blit endEncoding];
    [commands commit]; // EXPECT: invalid-launch
    printf("status %lu, code %ld\n", commands.status, commands.error.code);
}

int main(void)
{
    start();
    id<MTLCommandBuffer> commands = [queue commandBuffer];
    id<MTLComputeCommandEncoder> encoder = [commands computeCommandEncoder];
    bindings(encoder);
    textures(encoder);
    [encoder endEncoding];
    [encoder setBuffer:nil offset:0 atIndex:0]; // EXPECT: api-misuse
    id<MTLBlitCommandEncoder> open = [commands blitCommandEncoder];
    [commands waitUntilCompleted];                         // EXPECT: hang
    [commands commit];                                     // EXPECT: api-misuse
    [commands commit];                                     // EXPECT: api-misuse
    [commands addCompletedHandler:^(id<MTLCommandBuffer> done){}]; // EXPECT: api-misuse
    [commands waitUntilCompleted];
    @autoreleasepool {
        [[queue commandBuffer] computeCommandEncoder]; // EXPECT: api-misuse
    }
    dispatch_semaphore_wait(dispatch_semaphore_create(0), DISPATCH_TIME_FOREVER); // EXPECT: hang
    resources();
    working_set();
    puts("the end");
}
