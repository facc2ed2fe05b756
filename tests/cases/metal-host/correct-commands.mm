// Each kind of command, and each way to wait for one.
// RUN: gridsan run %s %S/kernels.metal --werror
// OUTPUT: device: Apple7 1, Apple8 0, Metal3 1, 22 GiB, 32768 bytes
// OUTPUT: buffers: 12 0 15, reversed 31
// OUTPUT: constants: 2, 21, from a macro 5
// OUTPUT: texture: 20 30 40 10
// OUTPUT: concurrent: 42 35
// OUTPUT: indirect: 63, table 9
// OUTPUT: events: held 2, then 30, enqueued 6
// OUTPUT: handlers: 4, 14, freed 1, allocated 0
// OUTPUT: errors: 3 1, missing 1
#include <mutex>
#include <vector>

#import "common.h"

static void buffers()
{
    id<MTLBuffer> in = floats(8), out = floats(8), tile = floats(32);
    id<MTLBuffer> hidden = [device newBufferWithLength:32 options:MTLResourceStorageModePrivate];
    auto commands = [queue commandBuffer];
    auto compute = [commands computeCommandEncoder];
    [compute setComputePipelineState:pipeline(@"add")];
    const id<MTLBuffer> all[] = {in, in, hidden};
    const NSUInteger offsets[] = {16, 16, 0};
    [compute setBuffers:all offsets:offsets withRange:NSMakeRange(0, 3)];
    [compute dispatchThreadgroups:line(2) threadsPerThreadgroup:line(2)];
    [compute setComputePipelineState:pipeline(@"reverse")];
    [compute setBuffer:tile offset:0 atIndex:0];
    [compute setThreadgroupMemoryLength:128 atIndex:0];
    [compute dispatchThreadgroups:line(1) threadsPerThreadgroup:line(32)];
    [compute endEncoding];
    auto blit = [commands blitCommandEncoder];
    [blit copyFromBuffer:hidden sourceOffset:8 toBuffer:out destinationOffset:0 size:12];
    [blit fillBuffer:out range:NSMakeRange(28, 4) value:15];
    [blit endEncoding];
    finish(commands);
    printf("buffers: %g %g %d, reversed %g\n", at(out, 0), at(out, 2), ((char *)out.contents)[31], at(tile, 0));
}

static int last_of(id<MTLFunction> function)
{
    id<MTLBuffer> out = [device newBufferWithLength:32 options:MTLResourceStorageModeManaged];
    auto commands = [queue commandBuffer];
    auto compute = [commands computeCommandEncoder];
    [compute setComputePipelineState:[device newComputePipelineStateWithFunction:function error:nil]];
    [compute setBuffer:out offset:0 atIndex:0];
    [compute dispatchThreads:line(8) threadsPerThreadgroup:line(8)];
    [compute endEncoding];
    auto blit = [commands blitCommandEncoder];
    [blit synchronizeResource:out];
    [blit endEncoding];
    finish(commands);
    return ((int *)out.contents)[7];
}

static void constants()
{
    const int step = 3;
    const bool has_bias = false;
    auto values = [MTLFunctionConstantValues new];
    [values setConstantValue:&step type:MTLDataTypeInt atIndex:0];
    [values setConstantValue:&has_bias type:MTLDataTypeBool withName:@"has_bias"];
    auto options = [MTLCompileOptions new];
    options.preprocessorMacros = @{@"VALUE" : @5};
    options.languageVersion = MTLLanguageVersion3_0;
    NSString *source = @"kernel void k(device int *out, uint i [[thread_position_in_grid]]) { out[i] = VALUE; }";
    printf("constants: %lu, %d, from a macro %d\n",
           [library newFunctionWithName:@"count"].functionConstantsDictionary.count,
           last_of([library newFunctionWithName:@"count" constantValues:values error:nil]),
           last_of([[device newLibraryWithSource:source options:options error:nil] newFunctionWithName:@"k"]));
}

static void textures()
{
    auto shape = [MTLTextureDescriptor texture2DDescriptorWithPixelFormat:MTLPixelFormatR8Unorm width:4 height:2 mipmapped:NO];
    id<MTLTexture> in = [device newTextureWithDescriptor:shape];
    shape.usage = MTLTextureUsageShaderWrite;
    shape.storageMode = MTLStorageModePrivate;
    id<MTLTexture> out = [device newTextureWithDescriptor:shape];
    const uint8_t texels[] = {1, 2, 3, 4, 0, 0, 10, 20, 30, 40};
    [in replaceRegion:MTLRegionMake2D(0, 0, 4, 2) mipmapLevel:0 withBytes:texels bytesPerRow:6];
    auto wrap = [MTLSamplerDescriptor new];
    wrap.sAddressMode = MTLSamplerAddressModeRepeat;
    id<MTLBuffer> result = floats(2);

    auto commands = [queue commandBuffer];
    auto compute = [commands computeCommandEncoder];
    [compute setComputePipelineState:pipeline(@"shift")];
    [compute setTexture:in atIndex:0];
    [compute setTexture:out atIndex:1];
    [compute setSamplerState:[device newSamplerStateWithDescriptor:wrap] atIndex:0];
    [compute dispatchThreads:MTLSizeMake(4, 2, 1) threadsPerThreadgroup:MTLSizeMake(8, 8, 1)];
    [compute endEncoding];
    auto blit = [commands blitCommandEncoder];
    [blit copyFromTexture:out sourceSlice:0 sourceLevel:0 sourceOrigin:MTLOriginMake(0, 0, 0) sourceSize:MTLSizeMake(4, 2, 1)
                 toBuffer:result destinationOffset:0 destinationBytesPerRow:4 destinationBytesPerImage:8];
    [blit endEncoding];
    finish(commands);
    const uint8_t *row = (uint8_t *)result.contents + 4;
    printf("texture: %d %d %d %d\n", row[0], row[1], row[2], row[3]);
}

static void concurrent()
{
    id<MTLBuffer> a = floats(8), b = floats(8);
    auto commands = [queue commandBuffer];
    auto compute = [commands computeCommandEncoderWithDispatchType:MTLDispatchTypeConcurrent];
    encode_scale(compute, a, 2);
    encode_scale(compute, b, 5);
    [compute memoryBarrierWithScope:MTLBarrierScopeBuffers];
    encode_scale(compute, a, 3);
    [compute endEncoding];
    finish(commands);
    printf("concurrent: %g %g\n", at(a, 7), at(b, 7));
}

static void indirect()
{
    const uint32_t counts[] = {2, 1, 1, 0, 1, 1};
    id<MTLBuffer> groups = [device newBufferWithBytes:counts length:sizeof counts options:0];
    id<MTLBuffer> row = [device newBufferWithLength:256 options:0];
    const uint64_t table = row.gpuAddress;
    auto commands = [queue commandBuffer];
    auto compute = [commands computeCommandEncoder];
    [compute setComputePipelineState:pipeline(@"through_table")];
    [compute setBytes:&table length:sizeof table atIndex:0];
    [compute useResource:row usage:MTLResourceUsageWrite];
    [compute dispatchThreadgroupsWithIndirectBuffer:groups indirectBufferOffset:0 threadsPerThreadgroup:line(32)];
    [compute dispatchThreadgroupsWithIndirectBuffer:groups indirectBufferOffset:12 threadsPerThreadgroup:line(32)];
    [compute endEncoding];
    finish(commands);
    printf("indirect: %g, table %g\n", at(row, 63), at(row, 9));
}

static void events()
{
    id<MTLBuffer> data = floats(8);
    id<MTLSharedEvent> event = [device newSharedEvent];
    auto first = [queue commandBuffer], second = [[device newCommandQueue] commandBuffer];
    [second encodeWaitForEvent:event value:2];
    [scaling(second, data, 3) commit];
    [first encodeWaitForEvent:event value:1];
    [scaling(first, data, 2) encodeSignalEvent:event value:2];
    [first commit];
    const MTLCommandBufferStatus held = second.status;
    ((float *)data.contents)[0] = 5;
    event.signaledValue = 1;
    [second waitUntilCompleted];
    const float both = at(data, 0);

    auto early = [queue commandBuffer], late = [queue commandBuffer];
    [early enqueue];
    [scaling(late, data, 6) commit];
    auto blit = [early blitCommandEncoder];
    [blit copyFromBuffer:floats(2) sourceOffset:4 toBuffer:data destinationOffset:0 size:4];
    [blit endEncoding];
    [early commit];
    [late waitUntilCompleted];
    printf("events: held %lu, then %g, enqueued %g\n", held, both, at(data, 0));
}

static void handlers()
{
    static std::mutex mutex;
    __block MTLCommandBufferStatus status;
    __block float seen = 0;
    __block int freed = 0;
    @autoreleasepool {
        float *page = (float *)valloc(getpagesize());
        std::fill_n(page, getpagesize() / sizeof(float), 7);
        id<MTLBuffer> data = [device newBufferWithBytesNoCopy:page length:getpagesize() options:0
                                                  deallocator:^(void *bytes, NSUInteger) { free(bytes); ++freed; }];
        dispatch_semaphore_t done = dispatch_semaphore_create(0);
        auto commands = scaling([queue commandBuffer], data, 2);
        [commands addCompletedHandler:^(id<MTLCommandBuffer> completed) {
            const std::scoped_lock lock(mutex);
            status = completed.status;
            seen = page[3];
            dispatch_semaphore_signal(done);
        }];
        {
            const std::scoped_lock lock(mutex);
            [commands commit];
        }
        dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
        [commands waitUntilCompleted];
    }
    printf("handlers: %lu, %g, freed %d, allocated %lu\n", status, seen, freed, device.currentAllocatedSize);
}

int main()
{
    start();
    printf("device: Apple7 %d, Apple8 %d, Metal3 %d, %lu GiB, %lu bytes\n", [device supportsFamily:MTLGPUFamilyApple7],
           [device supportsFamily:MTLGPUFamilyApple8], [device supportsFamily:MTLGPUFamilyMetal3],
           device.recommendedMaxWorkingSetSize >> 30, device.maxThreadgroupMemoryLength);
    for (auto part : {buffers, constants, textures, concurrent, indirect, events, handlers})
        @autoreleasepool {
            part();
        }
    NSError *error;
    [device newLibraryWithSource:@"kernel void k() { nonsense; }" options:nil error:&error];
    printf("errors: %ld %d, missing %d\n", error.code, [error.localizedDescription containsString:@"nonsense"],
           [library newFunctionWithName:@"absent"] == nil);
}
