// Each family of arithmetic functions gives the right values, of the right types.
// RUN(real): gridsan launch %s --kernel real --threads 1 --group-size 1 --arg x=0.5
// RUN(integer): gridsan launch %s --kernel integer --threads 1 --group-size 1 --arg six=6
// RUN(geometry): gridsan launch %s --kernel geometry --threads 1 --group-size 1 --arg v=1,2,2
// RUN(packing): gridsan launch %s --kernel packing --threads 1 --group-size 1 --arg x=0.5
#include "expect.h"

static_assert(numeric_limits<half>::max() == 65504 && numeric_limits<bfloat>::epsilon() == 0x1p-7f, "");
static_assert(numeric_limits<char>::min() == -128 && numeric_limits<ulong>::max() == ULONG_MAX, "");
static_assert(numeric_limits<float>::lowest() == -FLT_MAX && numeric_limits<int>::digits == 31, "");
static_assert(is_floating_point_v<half2> && !is_scalar_v<half2> && is_same_v<make_unsigned_t<int3>, uint3>, "");

HAS_TYPE(exp(1.0h), half);
HAS_TYPE(fast::exp(1.0h), float);
HAS_TYPE(exp(1.0bf), float);
HAS_TYPE(max(half3(1), 0.0f), half3);
HAS_TYPE(min(ushort(1), 2), int);
HAS_TYPE(absdiff(1, 2), uint);
HAS_TYPE(isnan(float2(0)), bool2);

// Neither takes the place of the library's.
float erf(float) { return 7; }
template <typename T> T sign(T) { return 7; }

kernel void real(constant float &x) {
    NEAR(float4(sin(x), cos(x), tan(x), atan2(x, -1)), float4(0.4794255f, 0.8775826f, 0.5463025f, 2.677945f));
    NEAR(float3(asin(x), acos(x), atan(x)), float3(0.5235988f, 1.0471976f, 0.4636476f));
    NEAR(float3(sinh(x), cosh(x), precise::tanh(x)), float3(0.5210953f, 1.127626f, 0.4621172f));
    NEAR(float3(asinh(x), acosh(x + 1), atanh(x)), float3(0.4812118f, 0.9624237f, 0.5493061f));
    NEAR(float3(sinpi(x), cospi(2 * x), tanpi(x / 2)), float3(1, -1, 1));
    NEAR(float3(exp(x), exp2(x), exp10(x)), float3(1.6487213f, M_SQRT2_F, 3.1622777f));
    NEAR(float3(log(x), log2(x), log10(x)), float3(-M_LN2_F, -1, -0.30103f));
    NEAR(pow(float3(x, -2, 3), 2), float3(0.25f, 4, 9));
    NEAR(float3(sqrt(x), rsqrt(x), powr(4, x)), float3(M_SQRT1_2_F, M_SQRT2_F, 2));
    SAME(exp2(half2(x * 2, 3)), half2(2, 8));
    SAME(sign(-x), -1);

    const float4 halves = float4(-3, -1, 1, 5) * x;
    SAME(round(halves), float4(-2, -1, 1, 3));
    SAME(rint(halves), float4(-2, 0, 0, 2));
    SAME(floor(halves) + 10 * ceil(halves) + 100 * trunc(halves), float4(-112, -1, 10, 232));
    SAME(fract(float2(-0.5f * x, -1e-20f)), float2(0.75f, 0x1.fffffep-1f));
    SAME(fract(half(-1e-6f * x)), 1 - HALF_EPSILON / 2);
    SAME(float4(fmod(-7, 4 * x), fdim(3, x), copysign(x, -0.0f), fma(x, 4, 1)), float4(-1, 2.5f, -0.5f, 3));
    SAME(float4(fmax(NAN, x), min(x, NAN), median3(3, x, 1), fmax3(3, x, 1)), float4(x, x, 1, 3));
    SAME(clamp(halves, -1, 1), float4(-1, -0.5f, 0.5f, 1));
    SAME(saturate(halves) + step(x, halves), float4(0, 0, 1.5f, 2));
    SAME(mix(float2(2, 4), 8, x), float2(5, 6));
    SAME(smoothstep(0, 2, x), 0.15625f);
    SAME(nextafter(half(2 * x), 2.0h), 1 + HALF_EPSILON);
    SAME(nextafter(2 * x, 2), 1 + FLT_EPSILON);

    int2 power;
    float whole, cosine;
    SAME(frexp(float2(24 * x, x), power), float2(0.75f, 0.5f));
    SAME(power, int2(4, 0));
    SAME(ldexp(float2(x), power), float2(8, 0.5f));
    SAME(ilogb(24 * x), 3);
    SAME(modf(-5 * x, whole), -0.5f);
    SAME(whole, -2);
    NEAR(sincos(x, cosine), 0.4794255f);
    NEAR(cosine, 0.8775826f);

    const float4 odd = float4(NAN, -INFINITY, FLT_MIN * x, x);
    SAME(isnan(odd), bool4(true, false, false, false));
    SAME(isinf(odd), bool4(false, true, false, false));
    SAME(isfinite(odd), bool4(false, false, true, true));
    SAME(isnormal(odd), bool4(false, false, false, true));
    SAME(signbit(float2(-0.0f, x)), bool2(true, false));
    SAME(isordered(odd.xw, x), bool2(false, true));
    SAME(select(0, halves, halves > 0), float4(0, 0, 0.5f, 2.5f));
    assert(select(1, 2, x > 0) == 2 && any(halves > 2) && !all(halves > 2) && !any(halves > 3));
}

kernel void integer(constant int &six) {
    SAME(abs(int3(-six, six, INT_MIN)), int3(6, 6, INT_MIN));
    SAME(absdiff(INT_MIN, six), 0x80000006);
    SAME(addsat(uchar2(252, 1), uchar(six)), uchar2(255, 7));
    SAME(subsat(char(-125), char(six)), -128);
    SAME(int2(hadd(INT_MAX, six), rhadd(INT_MAX, six)), int2(0x40000002, 0x40000003));
    SAME(int4(clz(six), clz(uchar(six)), ctz(six), ctz(short(six - 6))), int4(29, 5, 1, 16));
    SAME(clz(int8_t(six)), 5);
    SAME(popcount(char2(-1, six)), char2(8, 2));
    SAME(reverse_bits(ushort(six)), 0x6000);
    SAME(rotate(0xf0000001, uint(six)), 0x7c);
    SAME(mulhi(1UL << 63, ulong(six)), 3);
    SAME(int4(madhi(1 << 30, 2 * six, 1), madsat(INT_MAX, six, 1), mul24(six, 7), mad24(six, 7, 1)),
         int4(4, INT_MAX, 42, 43));
    SAME(int4(max3(1, six, 3), min3(1, six, 3), median3(1, six, 3), clamp(six, 0, 4)), int4(6, 1, 3, 4));
    SAME(max(uint2(1, UINT_MAX), six), uint2(6, UINT_MAX));
    SAME(int3(extract_bits(six, 1, 2), extract_bits(uint(six), 1, 2), extract_bits(six, 1, 0)), int3(-1, 3, 0));
    SAME(extract_bits(char2(six, -1), 0, 8), char2(6, -1));
    SAME(insert_bits(uint2(0xffff, 0), uint2(six), 4, 4), uint2(0xff6f, 0x60));
    SAME(insert_bits(1, six, 0, 32), 6);
}

kernel void geometry(constant float3 &v) {
    SAME(float4(dot(v, packed_float3(1)), length(v), distance(v, -v), distance_squared(v, 0)), float4(5, 3, 6, 9));
    SAME(length(half3(v) * 200), 600);
    NEAR(normalize(v), v / 3);
    SAME(cross(v, float3(0, 0, 1)), float3(2, -1, 0));
    SAME(reflect(v, float3(0, 1, 0)), float3(1, -2, 2));
    SAME(faceforward(v, v, v), -v);
    NEAR(refract(float2(0.8f, -0.6f), float2(0, v.x), 0.75f), float2(0.6f, -0.8f));
    SAME(refract(float2(0.8f, -0.6f), float2(0, v.x), 2), 0);

    static_assert(sizeof(float3x3) == 48 && sizeof(half4x2) == 16 && alignof(float2x4) == 16, "");
    float2x3 m(v, float3(4, 5, 6));
    SAME(m * float2(1, 10), float3(41, 52, 62));
    SAME(v * m, float2(9, 26));
    SAME(transpose(m)[2], float2(2, 6));
    SAME((transpose(m) * m)[1], float2(26, 77));
    m[1].y = 0;
    m += m * 2;
    SAME((m - float2x3(1))[1], float3(12, -1, 18));
    SAME(half2x3(m)[0][2], 6);
    SAME(determinant(float2x2(v.x, 2, 3, 4)), -2);
    SAME(determinant(float3x3(v, {0, 1, 4}, {5, 6, 0})), 6);
    SAME(determinant(float4x4(v.x, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)), 30);

    threadgroup array<int, 3> shared;
    threadgroup int *second = &shared[1];
    *second = 8;
    int total = shared[1];
    for (const int each : array<int, 3>{1, 2, 4}) total += each;
    SAME(total, 15);
}

kernel void packing(constant float &x) {
    const float4 colour = float4(x, 2, -1, 0.2f);
    SAME(pack_float_to_unorm4x8(colour), 0x3300ff80);
    SAME(pack_float_to_snorm4x8(colour), 0x19817f40);
    SAME(pack_float_to_srgb_unorm4x8(colour), 0x3300ffbc);
    SAME(pack_half_to_unorm2x16(half2(colour.xy)), 0xffff8000);
    SAME(pack_float_to_snorm2x16(colour.yz), 0x80017fff);
    SAME(pack_float_to_unorm10a2(colour), 0x400ffe00);
    SAME(pack_float_to_unorm565(colour.xyz), 0x07f0);
    NEAR(unpack_unorm4x8_to_float(0x3300ff80), float4(128.0f / 255, 1, 0, 0.2f));
    SAME(unpack_snorm4x8_to_half(0x80817f00), half4(0, 1, -1, -1));
    NEAR(unpack_unorm4x8_srgb_to_float(0x3301ffbc), float4(0.5028865f, 1, 0.0003035f, 0.2f));
    SAME(unpack_snorm2x16_to_float(0x80017fff), float2(1, -1));
    SAME(unpack_unorm10a2_to_float(0xc00003ff), float4(1, 0, 0, 1));
    SAME(unpack_unorm565_to_float(0x07e0), float3(0, 1, 0));
}
