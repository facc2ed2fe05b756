// Some inputs keep each defect's code from running, which is no excuse for it.
// RUN(bug): gridsan check %s
// RUN(fixed): gridsan check %s -DFIXED --werror
#ifdef FIXED
#define IF_FIXED(...) __VA_ARGS__
#else
#define IF_FIXED(...)
#endif

__global__ void neighbour_if_kept(const int *in, int *out)
{
    __shared__ int line[1024];
    line[threadIdx.x] = in[threadIdx.x]; // EXPECT(bug): data-race
    IF_FIXED(__syncthreads());
    if (in[threadIdx.x] % 3 == 2) out[threadIdx.x] = line[threadIdx.x - 1];
}

__global__ void compact(const int *in, int *out)
{
    __shared__ int kept[1024];
    kept[threadIdx.x] = 0;
    __syncthreads();
    if (in[threadIdx.x] % 2 == 0) kept[in[threadIdx.x] / 2] = threadIdx.x; // EXPECT(bug): data-race
    IF_FIXED(__syncthreads());
    out[threadIdx.x] = kept[threadIdx.x];
}

__global__ void guarded_tiles(const float *in, float *out, int length)
{
    __shared__ float tile[1024];
    float sum = 0;
    for (int start = 0; start < length; start += blockDim.x) {
        if (start + threadIdx.x < length)
            tile[threadIdx.x] = in[start + threadIdx.x]; // EXPECT(bug): data-race
        else
            tile[threadIdx.x] = 0;
        __syncthreads();
        sum += tile[0];
        IF_FIXED(__syncthreads());
    }
    out[threadIdx.x] = sum;
}

__global__ void after_the_first_block(const int *in, int *out)
{
    __shared__ int carry;
    if (threadIdx.x == 0) carry = in[blockIdx.x]; // EXPECT(bug): data-race
    IF_FIXED(__syncthreads());
    if (blockIdx.x > 0) out[blockIdx.x * blockDim.x + threadIdx.x] = carry;
}

__global__ void last_if_large(const int *in, int *out)
{
    extern __shared__ int all[];
    all[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    int before = -1 IF_FIXED(+1);
    if (in[threadIdx.x] > 7) out[threadIdx.x] = all[before]; // EXPECT(bug): out-of-bounds
}
