// Heaps, each kind of texture, samplers, listeners, and each way to get a library.
// RUN: gridsan run %s %S/kernels.metal %S/resources.metal --werror -framework Metal -framework Foundation -fobjc-arc
// OUTPUT: libraries: file 1, url 1, bundle 1, absent 1, handlers 3
// OUTPUT: heap: 6, full 1, then empty 1, texture 7
// OUTPUT: volume: 11 10 5, slices 2 3
// OUTPUT: views: 1065353216, slice 21
// OUTPUT: in a buffer: 0 2 32 34, line 5
// OUTPUT: samplers: 15 10 20 0 1
// OUTPUT: listener: 2 14
// OUTPUT: simd: 11 22 33, 5 1, 48 bytes
#include <simd/simd.h>

#include <numeric>

#import "common.h"

static id<MTLTexture> texture(MTLTextureType type, MTLSize size, NSUInteger slices = 1)
{
    auto shape = [MTLTextureDescriptor texture2DDescriptorWithPixelFormat:MTLPixelFormatR32Float
                                                                    width:size.width
                                                                   height:size.height
                                                                mipmapped:NO];
    shape.textureType = type;
    shape.depth = size.depth;
    shape.arrayLength = slices;
    shape.usage = MTLTextureUsageShaderRead | MTLTextureUsageShaderWrite | MTLTextureUsagePixelFormatView;
    return [device newTextureWithDescriptor:shape];
}

static void run(NSString *kernel, MTLSize grid, void (^bind)(id<MTLComputeCommandEncoder>))
{
    auto commands = [queue commandBuffer];
    auto encoder = [commands computeCommandEncoder];
    [encoder setComputePipelineState:pipeline(kernel)];
    bind(encoder);
    [encoder dispatchThreads:grid threadsPerThreadgroup:grid];
    [encoder endEncoding];
    finish(commands);
}

static float texel(id<MTLTexture> from, int x, int y, int z = 0, int slice = 0)
{
    float value;
    [from getBytes:&value bytesPerRow:4 bytesPerImage:4 fromRegion:MTLRegionMake3D(x, y, z, 1, 1, 1) mipmapLevel:0 slice:slice];
    return value;
}

static void number(id<MTLTexture> target)
{
    run(@"number", MTLSizeMake(target.width, target.height, 1), ^(id<MTLComputeCommandEncoder> encoder) {
        [encoder setTexture:target atIndex:0];
    });
}

static void libraries()
{
    NSBundle *bundle = NSBundle.mainBundle;
    NSError *error;
    const auto is_ours = [](id<MTLLibrary> each) { return [each.functionNames containsObject:@"number"]; };
    auto by_path = [device newLibraryWithFile:[bundle pathForResource:@"default" ofType:@"metallib"] error:&error];
    auto by_url = [device newLibraryWithURL:[bundle URLForResource:@"default" withExtension:@"metallib"] error:&error];
    auto by_bundle = [device newDefaultLibraryWithBundle:bundle error:&error];
    NSString *source = [NSString stringWithContentsOfFile:[bundle pathForResource:@"resources" ofType:@"metal"]
                                                 encoding:NSUTF8StringEncoding
                                                    error:&error];
    __block int handled = 0;
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    [device newLibraryWithSource:source options:nil completionHandler:^(id<MTLLibrary> compiled, NSError *) {
        handled += compiled != nil;
        [compiled newFunctionWithName:@"number" constantValues:[MTLFunctionConstantValues new]
                    completionHandler:^(id<MTLFunction> function, NSError *) {
            handled += function != nil;
            [device newComputePipelineStateWithFunction:function completionHandler:^(id<MTLComputePipelineState> state, NSError *) {
                handled += state != nil;
                dispatch_semaphore_signal(done);
            }];
        }];
    }];
    dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
    printf("libraries: file %d, url %d, bundle %d, absent %d, handlers %d\n", is_ours(by_path), is_ours(by_url),
           is_ours(by_bundle), [bundle pathForResource:@"absent" ofType:@"txt"] == nil, handled);
}

static void heaps()
{
    auto shape = [MTLTextureDescriptor texture2DDescriptorWithPixelFormat:MTLPixelFormatR32Float width:8 height:1 mipmapped:NO];
    shape.usage = MTLTextureUsageShaderWrite;
    shape.storageMode = MTLStorageModeShared;
    MTLHeapDescriptor *descriptor = [MTLHeapDescriptor new];
    descriptor.type = MTLHeapTypeAutomatic;
    descriptor.storageMode = MTLStorageModeShared;
    descriptor.size = [device heapTextureSizeAndAlignWithDescriptor:shape].size;
    id<MTLHeap> heap = [device newHeapWithDescriptor:descriptor];
    @autoreleasepool {
        id<MTLBuffer> buffer = [heap newBufferWithLength:16 options:MTLResourceStorageModeShared];
        std::iota((float *)buffer.contents, (float *)buffer.contents + 4, 0);
        finish(scaling([queue commandBuffer], buffer, 2));
        printf("heap: %g, full %d, ", at(buffer, 3), [heap newTextureWithDescriptor:shape] == nil);
    }
    printf("then empty %d, ", heap.usedSize == 0);
    id<MTLTexture> image = [heap newTextureWithDescriptor:shape];
    number(image);
    printf("texture %g\n", texel(image, 7, 0));
}

static void volumes_and_views()
{
    const MTLSize size = MTLSizeMake(2, 2, 3);
    auto layers = texture(MTLTextureType2DArray, MTLSizeMake(2, 2, 1), 3), volume = texture(MTLTextureType3D, size);
    float values[12];
    std::iota(values, values + 12, 0);
    for (int slice = 0; slice < 3; ++slice)
        [layers replaceRegion:MTLRegionMake2D(0, 0, 2, 2) mipmapLevel:0 slice:slice withBytes:values + 4 * slice bytesPerRow:8 bytesPerImage:0];
    run(@"stack", size, ^(id<MTLComputeCommandEncoder> encoder) {
        [encoder setTexture:layers atIndex:0];
        [encoder setTexture:volume atIndex:1];
    });
    [volume getBytes:values bytesPerRow:8 bytesPerImage:16 fromRegion:MTLRegionMake3D(0, 0, 0, 2, 2, 3) mipmapLevel:0 slice:0];
    printf("volume: %g %g %g, slices %g %lu\n", values[3], texel(volume, 0, 1), values[5], texel(layers, 0, 1), layers.arrayLength);

    unsigned bits;
    [[layers newTextureViewWithPixelFormat:MTLPixelFormatR32Uint] getBytes:&bits bytesPerRow:4 fromRegion:MTLRegionMake2D(1, 0, 1, 1) mipmapLevel:0];
    number([layers newTextureViewWithPixelFormat:MTLPixelFormatR32Float textureType:MTLTextureType2D levels:NSMakeRange(0, 1) slices:NSMakeRange(2, 1)]);
    printf("views: %u, slice %g\n", bits, texel(layers, 1, 1, 0, 2) + texel(layers, 0, 0, 0, 1));
}

static void textures_in_buffers()
{
    id<MTLBuffer> buffer = floats(256), out = floats(1);
    auto shape = [MTLTextureDescriptor texture2DDescriptorWithPixelFormat:MTLPixelFormatR32Float width:3 height:3 mipmapped:NO];
    shape.usage = MTLTextureUsageShaderWrite;
    shape.resourceOptions = buffer.resourceOptions;
    number([buffer newTextureWithDescriptor:shape offset:256 bytesPerRow:256]);
    shape = [MTLTextureDescriptor textureBufferDescriptorWithPixelFormat:MTLPixelFormatR32Float width:64 resourceOptions:0 usage:MTLTextureUsageShaderRead];
    run(@"sixth", line(1), ^(id<MTLComputeCommandEncoder> encoder) {
        [encoder setTexture:[buffer newTextureWithDescriptor:shape offset:0 bytesPerRow:256] atIndex:0];
        [encoder setBuffer:out offset:0 atIndex:0];
    });
    printf("in a buffer: %g %g %g %g, line %g\n", at(buffer, 64), at(buffer, 66), at(buffer, 192), at(buffer, 194), at(out, 0));
}

static float sampled(float x, MTLSamplerAddressMode mode, MTLSamplerMinMagFilter filter = MTLSamplerMinMagFilterNearest)
{
    const float values[] = {10, 20};
    auto image = texture(MTLTextureType2D, line(2));
    [image replaceRegion:MTLRegionMake2D(0, 0, 2, 1) mipmapLevel:0 withBytes:values bytesPerRow:8];
    MTLSamplerDescriptor *descriptor = [MTLSamplerDescriptor new];
    descriptor.minFilter = descriptor.magFilter = filter;
    descriptor.sAddressMode = mode;
    descriptor.borderColor = MTLSamplerBorderColorOpaqueWhite;
    id<MTLBuffer> out = [device newBufferWithBytes:&x length:sizeof x options:0];
    run(@"probe", line(1), ^(id<MTLComputeCommandEncoder> encoder) {
        [encoder setTexture:image atIndex:0];
        [encoder setSamplerState:[device newSamplerStateWithDescriptor:descriptor] atIndex:0];
        [encoder setBuffer:out offset:0 atIndex:0];
    });
    return at(out, 0);
}

static void listeners()
{
    id<MTLSharedEvent> event = [device newSharedEvent];
    auto listener = [[MTLSharedEventListener alloc] initWithDispatchQueue:dispatch_queue_create("listener", nullptr)];
    id<MTLBuffer> data = floats(4);
    __block float between = 0;
    [event notifyListener:listener atValue:1 block:^(id<MTLSharedEvent> same, uint64_t value) {
        between = at(data, 1);
        same.signaledValue = value + 1;
    }];
    auto commands = scaling([queue commandBuffer], data, 2);
    [commands encodeSignalEvent:event value:1];
    [commands encodeWaitForEvent:event value:2];
    finish(scaling(commands, data, 7));
    printf("listener: %g %g\n", between, at(data, 1));
}

static void shared_types()
{
    simd::float4x4 shift = matrix_identity_float4x4;
    shift.columns[3] = simd_make_float4(simd::float3{10, 20, 30}, 1);
    const simd_float4 point = {1, 2, 3, 1};
    id<MTLBuffer> points = [device newBufferWithBytes:&point length:sizeof point options:0];
    run(@"move", line(1), ^(id<MTLComputeCommandEncoder> encoder) {
        [encoder setBuffer:points offset:0 atIndex:0];
        [encoder setBytes:&shift length:sizeof shift atIndex:1];
    });
    const simd::float4 moved = *(simd::float4 *)points.contents;
    printf("simd: %g %g %g, %g %d, %zu bytes\n", moved.x, moved.y, moved.z, simd::length(simd::float2{3, 4}),
           simd_distance(moved, simd_mul(shift, point)) == 0 && simd_cross(simd::float3{1, 0, 0}, simd::float3{0, 1, 0}).z == 1,
           sizeof(simd_float3x3));
}

int main()
{
    start();
    libraries();
    heaps();
    volumes_and_views();
    textures_in_buffers();
    printf("samplers: %g %g %g %g %g\n", sampled(0.5, MTLSamplerAddressModeClampToEdge, MTLSamplerMinMagFilterLinear),
           sampled(1.25, MTLSamplerAddressModeRepeat), sampled(1.25, MTLSamplerAddressModeMirrorRepeat),
           sampled(1.25, MTLSamplerAddressModeClampToZero), sampled(1.25, MTLSamplerAddressModeClampToBorderColor));
    listeners();
    shared_types();
}
