// Faults that show only if accesses keep their lanes, their alignment and their object.
// RUN(lanes): gridsan launch %s --kernel lanes --threads 3 --group-size 3 --arg v=1:zeros --print v --werror
// RUN(overlap): gridsan launch %s --kernel lanes -DOVERLAP --threads 3 --group-size 3 --arg v=1:zeros
// RUN(unset): gridsan launch %s --kernel unset --threads 1 --group-size 1 --arg out=2
// RUN(shifted): gridsan launch %s --kernel shifted --threads 1 --group-size 1 --arg in=8:iota --arg out=1
// RUN(beyond): gridsan launch %s --kernel beyond --threads 1 --group-size 1 --arg scratch=4 --arg out=4 --arg n=4
// OUTPUT(lanes): v = [1, 2, 4, 3]
#include <metal_stdlib>
using namespace metal;

kernel void lanes(device float4 &v, uint id [[thread_position_in_grid]]) {
    if (id == 0) v.x = 1;
    if (id == 1) v[1] = 2;
    if (id == 2) v.wz = float2(3, 4); // EXPECT(overlap): data-race
#ifdef OVERLAP
    if (id == 0) v.z = 5;
#endif
}

kernel void unset(device float *out) {
    float3 v;
    v.xy = 1;
    out[0] = v.x + v.y;
    out[1] = dot(v, v); // EXPECT(unset): uninitialized
}

kernel void shifted(const device float *in, device float4 *out) {
    *out = *(const device packed_float4 *)(in + 1);
    *out += *(const device float4 *)(in + 1); // EXPECT(shifted): misaligned-access
}

constant float weights[4] = {1, 2, 3, 4};

kernel void beyond(device float *out, constant uint &n, threadgroup float *scratch) {
    threadgroup float first[4], second[4];
    second[0] = 0;
    first[n] = second[0]; // EXPECT(beyond): out-of-bounds
    scratch[n] = 1; // EXPECT(beyond): out-of-bounds
    out[0] = weights[n]; // EXPECT(beyond): out-of-bounds
    out[1] = (&n)[1]; // EXPECT(beyond): out-of-bounds
    float own[4] = {};
    out[2] = own[n]; // EXPECT(beyond): out-of-bounds
    out[3] = 1 / (n - 4); // EXPECT(beyond): division-by-zero
}
