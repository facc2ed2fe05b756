// Vectors have Metal's layout, constructors, conversions, operators and swizzles.
// RUN: gridsan launch %s --threads 1 --group-size 1 --arg v=2:iota --arg p=2:iota --arg k=1,2,3 --arg one=1 --print v --print p
// OUTPUT: v = [9, 11, 2, 4, 7, 5, 8, 4]
// OUTPUT: p = [1, 2, 3, 6, 4, 10]
#include "expect.h"

static_assert(sizeof(float3) == 16 && alignof(float3) == 16 && sizeof(half3) == 8 && alignof(char2) == 2, "");
static_assert(sizeof(bool3) == 4 && sizeof(long4) == 32 && alignof(long4) == 32 && sizeof(bfloat4) == 8, "");
static_assert(sizeof(packed_float3) == 12 && alignof(packed_float3) == 4 && alignof(packed_half4) == 2, "");
static_assert(!is_convertible_v<int4, float4> && !is_convertible_v<float4, float>, "");
static_assert(is_trivially_copyable_v<float3> && !is_assignable_v<float2, float2>, "a copy takes no write");

constexpr constant uint3 tile = uint3(uint2(4, 2), 1) * 2;
static_assert(tile.x == 8 && tile.zy.y == 4 && tile[2] == 2 && all(int2(1.5f, 2) < 3), "");

union Overlay {
    uint2 pair;
    ulong whole;
};

template <typename T> T twice(T value) { return value + value; }
template <typename T, uint N> T last(vec<T, N> value) { return value[N - 1]; }

kernel void vectors(device float4 *v, device packed_float3 *p, constant int3 &k, constant int &one) {
    const float4 a = v[0];
    SAME(a, float4(0, 1, 2, 3));
    SAME(float4(a.zw, 7, a.y), float4(2, 3, 7, 1));
    SAME(float4(9, p[1]), float4(9, 3, 4, 5));
    SAME(twice(a.abg), float3(6, 4, 2));
    SAME(last(a.xyz), 2);
    SAME(one == 1 ? p[1] : a.xyz, float3(3, 4, 5));
    SAME(a.xxyy, float4(0, 0, 1, 1));
    const int4 listed = {one, 2};
    SAME(listed, int4(1, 2, 0, 0));
    SAME(int4(), 0);

    SAME(float3(k), float3(1, 2, 3));
    SAME(int2(float2(-1.9f, 2.9f)), int2(-1, 2));
    SAME(uchar2(int2(257, -1)), uchar2(1, 255));
    SAME(int4(bool4(a)), int4(0, 1, 1, 1));
    SAME(float2(bfloat2(257.0f, 1.5f)), float2(256, 1.5f));
    SAME(as_type<uint>(half2(1, -2)), 0xc0003c00);
    SAME(as_type<uchar4>(0x04030201), uchar4(1, 2, 3, 4));

    SAME(k * 2 - k / 2 + k % 2, int3(3, 3, 6));
    SAME((k << 4 | 1) >> one ^ ~k, int3(-10, -19, -28));
    SAME(k > 1 && k < 3, bool3(false, true, false));
    SAME(!(k - 2), bool3(false, true, false));
    SAME(-p[1] * 2, float3(-6, -8, -10));
    SAME(char2(127, 1) + 1, char2(-128, 2));
    HAS_TYPE(half2(1) * 0.5f, half2);

    int4 w = 0;
    w.wx = int2(4, 1);
    w.yz += k.yz;
    w.xy = w.yx;
    w[one]++;
    w.z = w.w = 6;
    SAME(w++, int4(2, 2, 6, 6));
    auto copy = w.xy;
    copy.x = 0;
    SAME(w, int4(3, 3, 7, 7));

    Overlay first, second;
    first.pair = uint2(1, 2);
    second = first;
    SAME(second.whole, 0x200000001);

    threadgroup float3 shared[2];
    shared[1] = p[0];
    shared[1].z *= 2;
    SAME(shared[1], float3(0, 1, 4));
    SAME(one == 1 ? shared[1] : float3(0), float3(0, 1, 4));

    v[0].x = 9;
    v[0][one] += 10;
    v[0].w++;
    v[1].wxz = float3(4, 7, 8);
    p[0] += 1;
    p[1].xz *= 2;
}
