// An old GPU has no SIMD-group functions, but it runs a kernel whose function constant leaves them out.
// RUN(old): gridsan launch %s --groups 1 --group-size 32 --arg out=32 --constant sums=true --device apple-a10
// RUN(plain): gridsan launch %s --groups 1 --group-size 32 --arg out=32 --constant sums=false --device apple-a10
// RUN(new): gridsan launch %s --groups 1 --group-size 32 --arg out=32 --constant sums=true --device apple-a14 --print out
// OUTPUT(new): out = [496, 496,
#include <metal_stdlib>
using namespace metal;

constant bool sums [[function_constant(0)]];

kernel void total(device uint *out, uint i [[thread_position_in_grid]])
{
    out[i] = sums ? simd_sum(i) : i; // EXPECT(old): invalid-launch
}
