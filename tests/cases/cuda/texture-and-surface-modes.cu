// Textures and surfaces give CUDA's results in each address, filter, read and boundary mode. Only a
// surface access that is out of range in the default mode is an error.
// RUN(correct): gridsan run %s
// RUN(bug): gridsan run -DPAST_THE_ROW %s
// OUTPUT(correct): status=0
#include <cassert>
#include <cstdio>

// Element i holds i + 1.
template <class T>
cudaResourceDesc counting_array(cudaExtent size, unsigned flags = 0) {
    const size_t rows = size.height ? size.height : 1, slices = size.depth ? size.depth : 1;
    T values[48];
    for (int i = 0; i < 48; i++) values[i] = i + 1;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    cudaMalloc3DArray(&resource.res.array.array, &format, size, flags);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(values, size.width * sizeof(T), size.width, rows);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(size.width, rows, slices);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    return resource;
}

cudaTextureObject_t texture(cudaResourceDesc resource, cudaTextureAddressMode x, cudaTextureAddressMode y,
                            bool normalized = false, cudaTextureFilterMode filter = cudaFilterModePoint,
                            cudaTextureReadMode read = cudaReadModeElementType) {
    cudaTextureDesc modes = {{x, y, y}, filter, read};
    modes.normalizedCoords = normalized;
    cudaTextureObject_t result;
    cudaCreateTextureObject(&result, &resource, &modes, nullptr);
    return result;
}

__global__ void planes(cudaTextureObject_t edges, cudaTextureObject_t repeats, cudaTextureObject_t blends) {
    assert(tex2D<float>(edges, 1.9f, 1.2f) == 6);
    assert(tex2D<float>(edges, 9, 0) == 4 && tex2D<float>(edges, 0, 2) == 0);
    assert(tex2D<float>(repeats, 1.3f, 0.1f) == 2 && tex2D<float>(repeats, 0, 1.1f) == 5);
    assert(tex2D<float>(blends, 1, 1) == 3.5f);
    assert(tex2D<float>(blends, 0.8f, 0.5f) == 1 + 77 / 256.0f);
    const float4 corners = tex2Dgather<float4>(blends, 1.2f, 1.2f);
    assert(corners.x == 5 && corners.y == 6 && corners.z == 2 && corners.w == 1);
}

__global__ void formats(cudaTextureObject_t bytes, cudaTextureObject_t fractions, cudaTextureObject_t linear) {
    assert(tex1D<unsigned char>(bytes, 2) == 3);
    assert(fabsf(tex1D<float>(fractions, 2) - 3 / 255.0f) < 1e-6f);
    const int2 pair = tex1Dfetch<int2>(linear, 1);
    assert(pair.x == -3 && pair.y == 4);
    assert(tex1Dfetch<int2>(linear, 2).x == 0 && tex1Dfetch<int2>(linear, -1).y == 0);
}

__global__ void layers(cudaTextureObject_t volume, cudaTextureObject_t layered, cudaTextureObject_t cubes) {
    assert(tex3D<float>(volume, 1, 0, 2) == 10);
    assert(tex2DLayered<float>(layered, 1, 1, 1) == 8 && tex2DLayered<float>(layered, 0, 0, 9) == 9);
    assert(texCubemapLayered<float>(cubes, 2, 1, 1, 0) == 1 && texCubemapLayered<float>(cubes, -2, 1, 1, 0) == 6);
    assert(texCubemapLayered<float>(cubes, 1, 2, 1, 0) == 12 && texCubemapLayered<float>(cubes, 1, -2, 1, 0) == 14);
    assert(texCubemapLayered<float>(cubes, 1, -1, 2, 0) == 20 && texCubemapLayered<float>(cubes, 1, 1, -2, 1) == 45);
}

__global__ void surfaces(cudaSurfaceObject_t plane) {
    assert(surf2Dread<float>(plane, 4, 1) == 6);
    assert(surf2Dread<float>(plane, 40, -1, cudaBoundaryModeClamp) == 4);
    assert(surf2Dread<float>(plane, 16, 0, cudaBoundaryModeZero) == 0);
    surf2Dwrite(-1.0f, plane, 16, 0, cudaBoundaryModeZero);
    surf2Dwrite(0x42000000, plane, 8, 0);
#ifdef PAST_THE_ROW
    surf2Dwrite(-1.0f, plane, 16, 0); // EXPECT(bug): out-of-bounds
#endif
}

__global__ void after_surfaces(cudaTextureObject_t plane) {
    assert(tex2D<float>(plane, 2, 0) == 32 && tex2D<float>(plane, 0, 1) == 5);
}

int main() {
    const auto wrap = cudaAddressModeWrap, clamp = cudaAddressModeClamp;
    const cudaResourceDesc plane = counting_array<float>({4, 2, 0}, cudaArraySurfaceLoadStore);
    planes<<<1, 1>>>(texture(plane, wrap, cudaAddressModeBorder), texture(plane, wrap, cudaAddressModeMirror, true),
                     texture(counting_array<float>({4, 2, 0}, cudaArrayTextureGather), clamp, clamp, false,
                             cudaFilterModeLinear));

    const int numbers[] = {1, 2, -3, 4};
    cudaResourceDesc linear = {};
    linear.resType = cudaResourceTypeLinear;
    linear.res.linear.desc = cudaCreateChannelDesc<int2>();
    linear.res.linear.sizeInBytes = sizeof numbers;
    cudaMalloc(&linear.res.linear.devPtr, sizeof numbers);
    cudaMemcpy(linear.res.linear.devPtr, numbers, sizeof numbers, cudaMemcpyHostToDevice);
    const cudaResourceDesc bytes = counting_array<unsigned char>({4, 0, 0});
    formats<<<1, 1>>>(texture(bytes, clamp, clamp),
                      texture(bytes, clamp, clamp, false, cudaFilterModePoint, cudaReadModeNormalizedFloat),
                      texture(linear, clamp, clamp));

    layers<<<1, 1>>>(texture(counting_array<float>({2, 2, 3}), clamp, clamp),
                     texture(counting_array<float>({2, 2, 3}, cudaArrayLayered), clamp, clamp),
                     texture(counting_array<float>({2, 2, 12}, cudaArrayLayered | cudaArrayCubemap), clamp, clamp, true));

    cudaSurfaceObject_t surface;
    cudaCreateSurfaceObject(&surface, &plane);
    surfaces<<<1, 1>>>(surface);
    after_surfaces<<<1, 1>>>(texture(plane, clamp, clamp));
    printf("status=%d\n", cudaDeviceSynchronize());
}
