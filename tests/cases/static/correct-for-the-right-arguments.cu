// Each kernel fails for some arguments or contents, which are the caller's to get right.
// RUN: gridsan check %s --werror
__constant__ int used;

__global__ void histogram(const int *in, int *out)
{
    __shared__ int bins[16];
    if (threadIdx.x < 16) bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[in[threadIdx.x]], 1);
    __syncthreads();
    if (threadIdx.x < 16) out[threadIdx.x] = bins[threadIdx.x];
}

__global__ void few_taps(const float *taps, float *out, int count)
{
    __shared__ float near[8];
    if (threadIdx.x < count) near[threadIdx.x] = taps[threadIdx.x];
    __syncthreads();
    for (int k = 0; k < count; ++k) out[threadIdx.x] += near[k];
}

__global__ void permute(const int *places, int *data)
{
    extern __shared__ int moved[];
    moved[places[threadIdx.x]] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = moved[threadIdx.x] + 1;
}

__global__ void scatter_the_chosen(const int *places, const int *weights, int *out)
{
    __shared__ int slots[8];
    if (threadIdx.x < 8) slots[threadIdx.x] = 0;
    __syncthreads();
    if (weights[threadIdx.x] > 1) {
        int old = slots[places[threadIdx.x] % 8];
        slots[places[threadIdx.x] % 8] = old + weights[threadIdx.x];
    }
    __syncthreads();
    out[threadIdx.x] = slots[threadIdx.x % 8];
}

__global__ void one_colour(const int *colours, float *data)
{
    __shared__ float line[1024];
    line[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    if (colours[threadIdx.x] > 1) line[threadIdx.x] += line[threadIdx.x ^ 1];
    __syncthreads();
    data[threadIdx.x] = line[threadIdx.x];
}

__global__ void fold_a_few(int *data, int count)
{
    __shared__ int line[1040];
    for (int k = threadIdx.x; k < 1040; k += blockDim.x) line[k] = data[k];
    __syncthreads();
    if (threadIdx.x < count) line[threadIdx.x] += line[threadIdx.x + 16];
    __syncthreads();
    data[threadIdx.x] = line[threadIdx.x];
}

__global__ void two_modes(float *out, int mode)
{
    float value;
    if (mode == 0) value = 1;
    else if (mode == -7) value = 2;
    out[threadIdx.x] = 2 * value;
}

__global__ void sized_by_the_host(int *out)
{
    __shared__ int first[4];
    if (threadIdx.x < used) first[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = first[0] + 1;
}

__global__ void exactly_a_hundred(int *data)
{
    __shared__ int line[100];
    line[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = 2 * line[99 - threadIdx.x];
}
