// Nothing is wrong. The 16-bit floats round, saturate and compare as on a device.
// RUN: gridsan run %s
// OUTPUT: host=0.333252 0.333984 status=0
#include <cassert>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ unsigned bits(half value) { return __half_as_ushort(value); }
__device__ unsigned bits(nv_bfloat16 value) { return __bfloat16_as_ushort(value); }

__global__ void conversions(float third, float huge) {
    assert(bits(__float2half(third)) == 0x3555 && bits(__float2half_ru(third)) == 0x3556);
    assert(bits(__float2half_rd(-third)) == 0xb556 && bits(__float2half_rz(-third)) == 0xb555);
    assert(bits(__float2half(huge)) == 0x7c00 && bits(__float2half_rz(huge)) == 0x7bff);
    assert(bits(__float2half_ru(1 / huge)) == 1 && bits(__float2half(sqrtf(-huge))) == 0x7fff);
    assert(bits(__float2bfloat16(third)) == 0x3eab && bits(__float2bfloat16_rz(third)) == 0x3eaa);
    // Just above a tie, by less than a float can tell.
    assert(bits(__double2bfloat16(1 + 0x1p-8 + 1e-12 * third)) == 0x3f81);
    assert(bits(__double2half(1 + 0x1p-11 + 1e-12 * third)) == 0x3c01);
    assert(__half2int_rn(half(2.5f)) == 2 && __half2int_rd(half(-third)) == -1 && __half2uint_rz(half(-3)) == 0);
    assert(__half2short_rz(half(60000)) == 32767 && __bfloat162int_rz(nv_bfloat16(huge)) == 0x7fffffff);
    assert(__half2int_rz(half(sqrtf(-huge))) == 0 && __half2float(__int2half_ru(2049)) == 2050);
}

template <class One, class Two>
__global__ void arithmetic(One two, One nan) {
    One sum = two * two + One(1.0f);
    sum++;
    assert(float(sum / two) == 3 && float(__hfma(two, two, -sum)) == -2 && float(hsqrt(two * two)) == 2);
    assert(float(__hadd_sat(two, two)) == 1 && __hmax(two, nan) == two && __hisnan(__hmax_nan(two, nan)));
    assert(two < sum && two != nan && !__hne(two, nan) && __hltu(two, nan));
    const Two pair(two, sum), product = __hmul2(pair, __lowhigh2highlow(pair)) - pair;
    assert(__low2float(product) == 10 && __high2float(product) == 6);
    assert(__hgt2_mask(product, pair) == 0xffff && __hbge2(product, pair));
    assert(float(__shfl_xor_sync(0xffffffff, Two(two, One(threadIdx.x)), 1).y) == (threadIdx.x ^ 1));

    __shared__ Two total;
    if (threadIdx.x == 0) total = pair;
    __syncthreads();
    atomicAdd(&total, pair);
    __syncthreads();
    assert(float(total.x) == 66 && float(total.y) == 198);
}

int main() {
    conversions<<<1, 1>>>(1.0f / 3, 1e30f);
    arithmetic<half, half2><<<1, 32>>>(2.0f, CUDART_NAN_FP16);
    arithmetic<nv_bfloat16, nv_bfloat162><<<1, 32>>>(2.0f, CUDART_NAN_BF16);
    printf("host=%f %f status=%d\n", __half2float(__float2half(1.0f / 3)), float(nv_bfloat16(1.0 / 3)),
           cudaDeviceSynchronize());
}
