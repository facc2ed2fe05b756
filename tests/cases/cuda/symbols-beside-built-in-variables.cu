// The host and a kernel mean the same variable by one name, whatever else the program declares before it.
// RUN: gridsan run %s
// OUTPUT: 7 11 12.
#include <cstdio>

__global__ void unrelated(unsigned *out) { *out = blockIdx.x + threadIdx.x + blockDim.x + gridDim.x; }

template <int N>
__device__ int cell = N;

__global__ void add() { cell<2> = cell<1> + 4, cell<3> = cell<2> + 1; }

int main() {
    int values[3] = {7};
    cudaMemcpyToSymbol(cell<1>, values, sizeof(int));
    add<<<1, 1>>>();
    cudaMemcpyFromSymbol(values + 1, cell<2>, sizeof(int));
    cudaMemcpyFromSymbol(values + 2, cell<3>, sizeof(int));
    printf("%d %d %d.\n", values[0], values[1], values[2]);
}
