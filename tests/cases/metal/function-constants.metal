// Function constants choose code and parameters, and other constants derive from them.
// RUN(all): gridsan launch %s --kernel shade --threads 1 --group-size 1 --constant steps=3 --constant biased=true --constant tint=1,2,4 --constant 9=0.5 --arg bias=1:100 --arg out=6 --print out
// RUN(least): gridsan launch %s --kernel shade --threads 1 --group-size 1 --constant steps=8 --constant biased=false --constant tint=0,3,4 --arg out=6 --print out
// RUN(missing): gridsan launch %s --kernel shade --threads 1 --group-size 1 --constant steps=8 --arg out=6
// RUN(careless): gridsan launch %s --kernel careless --threads 1 --group-size 1 --constant biased=false --arg out=2
// OUTPUT(all): out = [7, 100, 0.5, 2, 21, 9]
// OUTPUT(least): out = [17, 0, 1, 3, 25, 64]
// STATUS(missing): 2
#include <metal_stdlib>
using namespace metal;

constant int steps [[function_constant(0)]];
static constant constexpr bool biased [[function_constant(1)]];
constant float3 tint [[function_constant(2)]];
constant half gain [[function_constant(9)]];

constant int taps = 2 * steps + 1;
constant bool has_gain = is_function_constant_defined(gain);
constant float scale = has_gain ? float(gain) : 1.0;
constant float root = sqrt(float(steps + 1));
constant float4 squares = float4(tint * tint, steps * steps);

kernel void shade(device float *out, constant float *bias [[buffer(3), function_constant(biased)]]) {
    out[0] = taps;
    const float read_early = bias[0];
    out[1] = biased ? read_early : 0;
    out[2] = scale;
    out[3] = root;
    out[4] = squares.x + squares.y + squares.z;
    out[5] = squares.w;
}

kernel void careless(device float *out, constant float *bias [[function_constant(biased)]],
                     device float *sum [[function_constant(biased)]]) {
    out[0] = 1 + bias[0]; // EXPECT(careless): uninitialized
    *sum = 0; // EXPECT(careless): invalid-access
    out[1] = has_gain ? 1 : 2 * gain; // EXPECT(careless): uninitialized
}
