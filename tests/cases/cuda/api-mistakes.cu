// Each mistake is found on its line, returns its code, and does not end the run. The last one crashes.
// RUN: gridsan run --checks=+leak %s
// OUTPUT: copies 1 1 1 12 13 frees 1 1 1 1 handles 400 400 launches 9 9 1 1 0 1 720 graph 801 sticky 0 710 710 710.
#include <cuda_runtime.h>

#include <cassert>
#include <cstdio>

__global__ void __launch_bounds__(128) idle() {}
__global__ void fail(int zero) { assert(zero); } // EXPECT: assertion

void show(cudaError_t code) { printf(" %d", code); }

int main() {
    int *device, *pinned, *freed, host[8] = {};
    cudaMalloc(&device, 16); // EXPECT-WARNING: leak
    cudaMalloc(&freed, 16);
    cudaFree(freed);
    cudaMallocHost(&pinned, 16);

    printf("copies");
    show(cudaMemcpy(device + 1, host, 16, cudaMemcpyHostToDevice)); // EXPECT: out-of-bounds
    show(cudaMemcpy(host, device, 16, cudaMemcpyHostToDevice)); // EXPECT: api-misuse
    // Were this copy made, the pointer would be lost.
    cudaMemcpy(&device, host, sizeof device, cudaMemcpyHostToDevice); // EXPECT: api-misuse
    show(cudaMemset(freed, 0, 4)); // EXPECT: use-after-free
    show(cudaMemcpy2D(device, 4, host, 8, 8, 2, cudaMemcpyDefault)); // EXPECT: api-misuse
    show(cudaMemcpyToSymbol("device", host, 4)); // EXPECT: api-misuse

    printf(" frees");
    show(cudaFree(freed)); // EXPECT: use-after-free
    show(cudaFree(device + 1)); // EXPECT: api-misuse
    show(cudaFree(pinned)); // EXPECT: api-misuse
    show(cudaMalloc((void **)device, 4)); // EXPECT: invalid-access
    cudaFreeHost(pinned);
    *(volatile int *)pinned = 1; // EXPECT: use-after-free

    printf(" handles");
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamDestroy(stream);
    show(cudaEventSynchronize((cudaEvent_t)stream)); // EXPECT: api-misuse
    idle<<<1, 1, 0, stream>>>(); // EXPECT: api-misuse
    show(cudaGetLastError());

    printf(" launches");
    idle<<<0, 1>>>(); // EXPECT: invalid-launch
    show(cudaGetLastError());
    idle<<<dim3(1, 65536), 1>>>(); // EXPECT: invalid-launch
    show(cudaGetLastError());
    idle<<<1, 129>>>(); // EXPECT: invalid-launch
    show(cudaGetLastError());
    idle<<<1, 1, 65536>>>(); // EXPECT: invalid-launch
    show(cudaGetLastError());
    cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
    idle<<<1, 1, 65536>>>();
    show(cudaGetLastError());
    show(cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20)); // EXPECT: api-misuse
    show(cudaLaunchCooperativeKernel(idle, 3457, 1, nullptr)); // EXPECT: invalid-launch

    printf(" graph");
    cudaGraph_t graph;
    show(cudaGraphCreate(&graph, 0));
    cudaGetLastError();

    printf(" sticky");
    fail<<<1, 1>>>(0);
    show(cudaGetLastError());
    show(cudaDeviceSynchronize());
    show(cudaGetLastError());
    show(cudaGetLastError());
    printf(".\n");
    cudaDeviceReset();

    cudaMalloc(&device, 16);
    return *(volatile int *)device; // EXPECT: invalid-access
}
