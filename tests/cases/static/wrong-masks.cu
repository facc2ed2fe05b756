// Each mask differs from the lanes that make the call.
// RUN: gridsan check %s
__global__ void names_too_many(const int *in, int *out)
{
    int value = in[threadIdx.x];
    if (value > 1000)
        value = __all_sync(0xffffffff, value & 1); // EXPECT: subgroup-misuse
    __syncthreads();
    out[threadIdx.x] = value;
}

__global__ void names_too_few(int *out)
{
    __syncwarp(0x0000ffff); // EXPECT: subgroup-misuse
    out[threadIdx.x] = 0;
}

__global__ void reads_a_lane_that_left(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = in[i];
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, offset); // EXPECT: subgroup-misuse
    if (threadIdx.x % 32 == 0) out[i / 32] = sum;
}
