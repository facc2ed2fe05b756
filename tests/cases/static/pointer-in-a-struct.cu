// The contents behind a pointer in a struct decide who waits twice.
// RUN: gridsan check %s
struct Rows { int count; const int *lengths; };

__global__ void walk(Rows rows, int *out)
{
    if (rows.count == 77 && rows.lengths[threadIdx.x] == 12345)
        __syncthreads(); // EXPECT: barrier-divergence
    __syncthreads();
    out[threadIdx.x] = 0;
}
