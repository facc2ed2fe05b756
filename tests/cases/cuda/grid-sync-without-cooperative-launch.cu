// Only a cooperative launch may wait for the whole grid, even if all its blocks happen to be resident.
// RUN: gridsan run %s
#include <cooperative_groups.h>

__global__ void meet() {
    cooperative_groups::this_grid().sync(); // EXPECT: assertion
}

int main() {
    meet<<<2, 32>>>();
    cudaDeviceSynchronize();
}
