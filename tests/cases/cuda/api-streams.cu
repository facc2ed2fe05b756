// Events, the legacy stream, callbacks and waits each order work. Without them, streams race.
// RUN(ordered): gridsan run --werror %s
// RUN(unordered): gridsan run --cuda-headers own -DUNORDERED -DCUDA_API_PER_THREAD_DEFAULT_STREAM %s
// OUTPUT(ordered): event 2, legacy 4, callback 8, pool 1.
#include <cuda_runtime.h>

#include <atomic>
#include <cstdio>

__global__ void increment(int *value) { ++*value; }

std::atomic<bool> released;

int main() {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEvent_t done;
    cudaEventCreate(&done);
    int *device, *host, *pooled;
    cudaMalloc(&device, 16);
    cudaMallocHost(&host, 16);
    cudaMemset(device, 0, 16);
    cudaDeviceSynchronize();

    increment<<<1, 1, 0, first>>>(device);
    increment<<<1, 1, 0, first>>>(device);
    cudaEventRecord(done, first);
#ifndef UNORDERED
    cudaStreamWaitEvent(second, done);
#endif
    cudaMemcpyAsync(host, device, 4, cudaMemcpyDeviceToHost, second); // EXPECT(unordered): data-race
    cudaDeviceSynchronize();

    // Stream 0 waits for the others, and they for it, unless it is the per-thread stream.
    const int three = 3;
    cudaMemcpyAsync(device + 1, &three, 4, cudaMemcpyHostToDevice, first); // EXPECT(unordered): data-race
    increment<<<1, 1>>>(device + 1);
    cudaMemcpyAsync(host + 1, device + 1, 4, cudaMemcpyDeviceToHost);
    cudaDeviceSynchronize();

    // A callback holds its stream back, and a copy behind it has already taken its ordinary host memory.
    cudaLaunchHostFunc(first, [](void *) { while (!released) {} }, nullptr);
    int staged = 7;
    cudaMemcpyAsync(device + 2, &staged, 4, cudaMemcpyHostToDevice, first);
    staged = 0;
    increment<<<1, 1, 0, first>>>(device + 2);
    if (cudaStreamQuery(first) != cudaErrorNotReady || cudaGetLastError() != cudaSuccess) return 9;
    released = true;
    cudaStreamSynchronize(first);
    cudaMemcpyAsync(host + 2, device + 2, 4, cudaMemcpyDeviceToHost, second);

    cudaMallocAsync(&pooled, 4, second);
    cudaMemsetAsync(pooled, 0, 4, second);
    increment<<<1, 1, 0, second>>>(pooled);
    cudaMemcpyAsync(host + 3, pooled, 4, cudaMemcpyDeviceToHost, second);
    cudaEventRecord(done, second);
#ifndef UNORDERED
    cudaStreamWaitEvent(first, done);
#endif
    cudaFreeAsync(pooled, first); // EXPECT(unordered): use-after-free
    cudaDeviceSynchronize();
    printf("event %d, legacy %d, callback %d, pool %d.\n", host[0], host[1], host[2], host[3]);
}
