// Math, conversions and fp16, with the arguments that libclc alone gets wrong.
// RUN: gridsan launch %s --threads 1 --group-size 1 --arg one=1 --arg done=1 --print done
// OUTPUT: done = [1]
#include "check.h"

void corrections(float one) {
    CHECK_NEAR(tgamma(-0.5f * one), -3.5449077f, 1e-6f);
    CHECK_NEAR(tgamma(-1.5 * one), 2.363271801207355, 1e-14);
    CHECK_NEAR(tgamma(171.0 * one), 7.257415615307999e306, 1e-14);
    CHECK(isnan(tgamma(-2 * one)) && tgamma(-0.0f * one) == -INFINITY);
    CHECK_NEAR(lgamma(-1e-20f * one), 46.0517f, 1e-5f);
    CHECK(pow(0.5 * one, 1e300) == 0 && pow(-1.0 * one, 1e300) == 1);
    CHECK(isnan(ldexp((double)NAN * one, -3)) && ldexp(0x1p-140f * one, 140) == 1);
    CHECK(exp2(-140 * one) == 0x1p-140f && fmod(0x5p-140f * one, 0x3p-140f) == 0x2p-140f);
}

void two_results(float one) {
    float whole;
    CHECK(fract(-1.25f * one, &whole) == 0.75f && whole == -2);
    CHECK(modf(-1.25f * one, &whole) == -0.25f && whole == -1);
    CHECK(sincos(one - 1, &whole) == 0 && whole == 1);
    int3 powers;
    CHECK_LANES(frexp((double3)(8, 3, 0.25) * one, &powers) == (double3)(0.5, 0.75, 0.5));
    CHECK_LANES(powers == (int3)(4, 2, -1));
    int n;
    CHECK(remquo(7 * one, 2.0f, &n) == -1 && n == 4);
    CHECK_NEAR(lgamma_r(-0.5f * one, &n), 1.2655121f, 1e-6f);
    CHECK(n == -1);
}

void conversions(float one) {
    CHECK_LANES(convert_int4_sat((float4)(NAN, 1e20f, -1e20f, -1.5f) * one) == (int4)(0, INT_MAX, INT_MIN, -1));
    CHECK(convert_uchar_sat_rte(2.5f * one) == 2 && convert_int_rtn((half)(-0.5f * one)) == -1);
    CHECK(convert_half_rte(2049 * one) == 2048 && convert_half_rtp(2049 * one) == 2050);
    CHECK_LANES(convert_half3_rtz((float3)(1e9f, -2051, 0x1p-25f) * one) == (half3)(65504, -2050, 0));
    CHECK(convert_half_rtn(-0x1p-40 * one) == -0x1p-24f && convert_half_rtn(LONG_MAX) == 65504);
}

void halves(half one) {
    CHECK_LANES(sqrt((half2)(4, 9) * one) == (half2)(2, 3));
    CHECK(nextafter(one, (half)2) == 1 + 0x1p-10f && nextafter(one - one, -one) == -0x1p-24f);
    CHECK(fma(one, (half)3, (half)4) == 7 && dot((half3)(1, 2, 3), (half3)one) == 6);
    CHECK(isnormal(one) == 1 && isnan(nan((ushort)0)) == 1);
    CHECK_LANES(isnormal((half4)(1, 0x1p-15f, 0, INFINITY) * one) == (short4)(-1, 0, 0, 0));
    half whole;
    CHECK(fract((half)-0x1p-20f * one, &whole) == 1 - 0x1p-11f && whole == -1);
}

kernel void math(float one, global int *done) {
    CHECK_NEAR(sin(one), 0.84147098f, 1e-6f);
    CHECK_NEAR(native_exp(one), M_E_F, 1e-5f);
    CHECK_NEAR(log(2.0 * one), M_LN2, 1e-15);
    CHECK(mul_hi((ulong)one << 63, 6UL) == 3 && add_sat((char)one, (char)127) == 127 && clz((short)one) == 15);
    CHECK_LANES(cross((float4)(one, 0, 0, 9), (float4)(0, one, 0, 9)) == (float4)(0, 0, 1, 0));
    CHECK_NEAR(normalize((float2)(3, 4) * one).y, 0.8f, 1e-6f);
    corrections(one);
    two_results(one);
    conversions(one);
    halves(one);
    *done = 1;
}
