// Nothing is wrong. Vector types, math with its overloads, integer intrinsics and the C library give
// CUDA's results, beside the standard headers and `using namespace std`.
// RUN: gridsan run %s
// OUTPUT: from the device: 7 2.50 text
// OUTPUT: managed=12 status=0
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <new>
#include <type_traits>
#include <cuComplex.h>
#include <math_constants.h>
using namespace std;

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float2) == 8, "");
static_assert(alignof(uchar4) == 4 && alignof(short4) == 8 && alignof(int4) == 16, "");
static_assert(alignof(double2) == 16 && sizeof(double4_32a) == 32 && alignof(double4_32a) == 32, "");

__constant__ int primes[3] = {2, 3, 5};
__device__ float scale = 2.5f;
__managed__ int managed;

__device__ bool near(double a, double b) { return fabs(a - b) < 1e-5; }

__global__ void math(float two, int three) {
    static_assert(is_same<decltype(sqrt(two)), float>::value && is_same<decltype(rsqrt(two)), float>::value, "");
    static_assert(is_same<decltype(min(three, 1u)), unsigned>::value, "");
    assert(near(std::sqrt(two), 1.414214) && near(sqrt(three), 1.732051) && near(rsqrtf(two), 0.707107));
    assert(near(pow(two, three), 8) && near(std::exp(two), 7.389056) && near(__logf(two), 0.693147));
    assert(near(sinpif(two / 4), 1) && near(normcdf(0.0 * two), 0.5) && near(cos(CUDART_PI * three), -1));
    assert(fmax(two, 1.0f) == 2 && std::round(two + 0.5f) == 3 && log2(two) == 1 && fma(two, two, two) == 6);
    float sine, cosine;
    sincosf(two, &sine, &cosine);
    assert(near(sine, 0.909297) && near(cosine, -0.416147));
    assert(min(-three, 1) == -3 && min(-three, 1u) == 1 && max(two, 2.5) == 2.5 && min(two, NAN) == 2);
    assert(std::max(three, 4) == 4 && abs(-three) == 3 && std::abs(-two) == 2 && isinf(two * CUDART_INF_F));
    assert(__float2int_rn(two + 0.5f) == 2 && __float2int_ru(two + 0.25f) == 3 && __saturatef(two) == 1);
    assert(__float_as_uint(two) == 0x40000000 && __fdividef(1, two) == 0.5f);
    const cuComplex quotient = cuCdivf(make_cuComplex(two, 11), make_cuComplex(three, 4));
    assert(near(cuCrealf(quotient), 2) && near(cuCimagf(quotient), 1));
}

__global__ void integers(unsigned bits) {
    assert(__popc(bits) == 13 && __clz(bits) == 3 && __ffs(bits) == 4 && __brev(bits) == 0x1e6a2c48);
    assert(__byte_perm(bits, 0, 0x0123) == 0x78563412 && __umulhi(bits, 1 << 16) == 0x1234);
    assert(__funnelshift_l(bits, 1, 36) == 0x11 && __funnelshift_r(bits, 1, 8) == 0x01123456);
    assert(__funnelshift_lc(bits, 1, 40) == bits && __funnelshift_rc(bits, 1, 40) == 1);
    assert(__fns(bits, 0, 2) == 4 && __fns(bits, 8, -1) == 6 && __fns(bits, 3, 0) == 3);
    assert(__fns(bits, 2, -1) == ~0u && __fns(bits, 28, 2) == ~0u);
    assert(__dp4a(bits, 0x01000002u, 1u) == 1 + 0x12 + 2 * 0x78 && __dp4a(-1, 0x01010101, 0) == -4);
    assert(__dp2a_hi(make_short2(2, -3), make_char4(9, 9, 5, 7), 1) == -10);
}

struct Pair {
    int first, second;
    __device__ Pair(int value) : first(value), second(2 * value) {}
};

__global__ void __launch_bounds__(64, 2) library() {
    const auto thread = threadIdx;
    const dim3 block = blockDim;
    assert(block.x == 2 && block.y == 3 && gridDim.z == 1 && warpSize == 32);
    if (thread.x != 1 || thread.y != 2) return;

    __shared__ int tile[3];
    std::memcpy(tile, primes, sizeof tile);
    int *heap = static_cast<int *>(std::malloc(3 * sizeof(int)));
    memset(heap, 0, 3 * sizeof(int));
    Pair *pair = new Pair(tile[2]);
    new (heap) Pair(1);
    assert(__isShared(tile) && __isGlobal(heap) && !__isGlobal(tile));
    managed += pair->second + __ldg(&heap[2]);
    std::printf("from the device: %d %.2f %s\n", tile[2] + heap[1], scale, "text");
    delete pair;
    free(heap);
}

int main() {
    managed = max(1, 2);
    math<<<1, 1>>>(2, 3);
    integers<<<1, 1>>>(0x12345678);
    library<<<1, dim3(2, 3)>>>();
    const int status = cudaDeviceSynchronize();
    printf("managed=%d status=%d\n", managed, status);
}
