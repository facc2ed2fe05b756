// A macro's parentheses round a swizzle do not keep a part of it from being written.
// RUN: gridsan launch %s --threads 1 --arg out=3:zeros --print out
// OUTPUT: out = [0, 5, 1, 2, 3, 0, 7, 9, 4, 1, 12, 5]
#include <metal_stdlib>
using namespace metal;

#define FIRST(v) ((v).x)
#define AT(v, i) ((v)[i])

float2 swapped(float2 pair) { return pair.yx; }

template <class V> void bump(thread V &v) { (v.zw).y += 2; }

kernel void parts(device float4 *out)
{
    float4 v = 0;
    (v.zw).x = 1;
    if (v.z == 1) ((v.wzy).yz).y = 5;
    bump(v);
    out[0] = v;
    FIRST(out[1].xw) = 3;
    AT(out[1].zw, 1) = 9;
    (out[1].yz).y = 7;
    out[2].x = (v.zw + v.zw).y;
    out[2].y = swapped(v.zw).y;
    out[2].z = (2 * v.zw).x + ((float2)v.yy).x * 2;
    out[2].w = float2(v.xy).y;
}
