// Each kind of memory, and each way to copy, gives the right values with no finding.
// RUN: gridsan run --werror --checks=+leak %s
// OUTPUT: all right
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#define EXPECT_TRUE(condition) \
    if (!(condition)) exit(printf("wrong on line %d\n", __LINE__))
#define OK(call) EXPECT_TRUE((call) == cudaSuccess)

__constant__ int step[2] = {1, 2};
__device__ int total = 5;
__managed__ int counter = 40;

__global__ void add(int *data) { data[threadIdx.x] += step[1]; }
__global__ void count() { total += counter++; }
__global__ void sample(cudaTextureObject_t plane, cudaTextureObject_t line, cudaSurfaceObject_t surface, int *out) {
    out[0] = tex2D<int>(plane, 1, 1);
    out[1] = tex1Dfetch<int>(line, 3);
    surf2Dwrite(9, surface, 0, 0);
}

void variables() {
    EXPECT_TRUE(counter == 40);
    counter++;
    count<<<1, 1>>>();
    int value = 0;
    OK(cudaMemcpyFromSymbol(&value, total, sizeof value));
    EXPECT_TRUE(value == 46 && counter == 42);
    add<<<1, 1>>>(&counter);
    value = 10;
    OK(cudaMemcpyToSymbol(step, &value, sizeof value, sizeof(int)));
    EXPECT_TRUE(counter == 44);
}

void host_memory() {
    int *pinned, *managed, *device, registered[2] = {3, 4};
    OK(cudaMallocHost(&pinned, 8));
    OK(cudaMallocManaged(&managed, 8));
    OK(cudaMalloc(&device, 8));
    OK(cudaHostRegister(registered, 8, 0));
    // What the host writes over bytes that were copied unwritten is written.
    OK(cudaMemcpy(pinned, device, 8, cudaMemcpyDefault));
    pinned[0] = managed[0] = 1;
    OK(cudaMemPrefetchAsync(managed, 8, cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0));
    for (int *each : {pinned, managed, +registered}) add<<<1, 1>>>(each);
    OK(cudaDeviceSynchronize());
    EXPECT_TRUE(pinned[0] == 11 && managed[0] == 11 && registered[0] == 13);
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, managed + 1));
    EXPECT_TRUE(attributes.type == cudaMemoryTypeManaged);
    OK(cudaHostUnregister(registered));
    OK(cudaPointerGetAttributes(&attributes, registered));
    EXPECT_TRUE(attributes.type == cudaMemoryTypeUnregistered);
    OK(cudaFreeHost(pinned));
    OK(cudaFree(managed));
    OK(cudaFree(device));
}

void pitches_and_textures() {
    int host[2][2] = {{1, 2}, {3, 4}}, *rows, *out;
    size_t pitch;
    OK(cudaMallocPitch(&rows, &pitch, 16, 2));
    OK(cudaMalloc(&out, 8));
    OK(cudaMemset2D(rows, pitch, 1, 16, 2));
    OK(cudaMemcpy2D(rows, pitch, host, 8, 8, 2, cudaMemcpyHostToDevice));

    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaArray_t array;
    OK(cudaMallocArray(&array, &format, 2, 2, cudaArraySurfaceLoadStore));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(rows, pitch, 2, 2);
    copy.dstArray = array;
    copy.extent = make_cudaExtent(2, 2, 1);
    copy.kind = cudaMemcpyDeviceToDevice;
    OK(cudaMemcpy3D(&copy));

    cudaResourceDesc in_array = {cudaResourceTypeArray}, in_line = {cudaResourceTypeLinear};
    in_array.res.array.array = array;
    in_line.res.linear = {rows, format, 16};
    const cudaTextureDesc sampling = {};
    cudaTextureObject_t plane, line;
    cudaSurfaceObject_t surface;
    OK(cudaCreateTextureObject(&plane, &in_array, &sampling, nullptr));
    OK(cudaCreateTextureObject(&line, &in_line, &sampling, nullptr));
    OK(cudaCreateSurfaceObject(&surface, &in_array));
    sample<<<1, 1>>>(plane, line, surface, out);
    OK(cudaMemcpy(host[0], out, 8, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy2DFromArray(host[1], 4, array, 0, 0, 4, 2, cudaMemcpyDeviceToHost));
    EXPECT_TRUE(host[0][0] == 4 && host[0][1] == 0x01010101 && host[1][0] == 9 && host[1][1] == 3);
    OK(cudaDestroyTextureObject(plane));
    OK(cudaDestroyTextureObject(line));
    OK(cudaDestroySurfaceObject(surface));
    OK(cudaFreeArray(array));
    OK(cudaFree(rows));
    OK(cudaFree(out));
}

void queries() {
    cudaDeviceProp device;
    OK(cudaGetDeviceProperties(&device, 0));
    EXPECT_TRUE(device.major == 8 && device.multiProcessorCount == 108 && device.maxThreadsPerMultiProcessor == 2048);
    int blocks, size;
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 128, 40 * 1024));
    EXPECT_TRUE(blocks == 4);
    OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &size, add));
    EXPECT_TRUE(blocks == 216 && size == 1024);
    cudaFuncAttributes kernel;
    OK(cudaFuncGetAttributes(&kernel, add));
    EXPECT_TRUE(kernel.ptxVersion == 80 && kernel.sharedSizeBytes == 0);
    void *huge;
    EXPECT_TRUE(cudaMalloc(&huge, ~size_t{0}) == cudaErrorMemoryAllocation);
    EXPECT_TRUE(cudaPeekAtLastError() == cudaErrorMemoryAllocation && cudaGetLastError() == cudaErrorMemoryAllocation);
    OK(cudaGetLastError());
}

int main() {
    variables();
    host_memory();
    pitches_and_textures();
    queries();
    puts("all right");
}
