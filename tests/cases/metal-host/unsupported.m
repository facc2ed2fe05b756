// What gridsan lacks is named, and the nil that it gives leads to no error.
// RUN: gridsan run %s
// STATUS: 3
// OUTPUT: nil nil nil
#import <Metal/Metal.h>

@protocol RayTracing
- (id)newAccelerationStructureWithSize:(NSUInteger)size;
@end

int main(void)
{
    id<MTLDevice> device = MTLCreateSystemDefaultDevice();
    id structure = [(id<RayTracing>)device newAccelerationStructureWithSize:64];
    MTLTextureDescriptor *cube = [MTLTextureDescriptor new];
    cube.textureType = MTLTextureTypeCube;
    id texture = [device newTextureWithDescriptor:cube];
    id function = [[device newDefaultLibrary] newFunctionWithName:@"absent"];
    id pipeline = [device newComputePipelineStateWithFunction:function error:nil];
    printf("%s %s %s\n", structure ? "made" : "nil", texture ? "made" : "nil", pipeline ? "made" : "nil");
    [NSException raise:@"Failure" format:@"no pipeline"];
}
