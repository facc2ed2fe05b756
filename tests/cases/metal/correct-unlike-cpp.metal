// Correct. What means something else in Metal than in C++, or nothing at all there. The functions for
// drawing do not stop the kernel.
// RUN: gridsan launch %s --threads 1 --group-size 1 --arg out=16 --arg in=2:iota --arg pair=5,6 --arg table=4:1,2,3,4 --arg n=33 --arg yes=true --print out
// OUTPUT: out = [4, 2, 2, 1.5, 2, 108, 4, 9, 5, 7, 21, 3, 1.5, 2.5, 30, 8]
#include <metal_stdlib>
using namespace metal;

struct Corner {
    float4 position [[position]];
    float clip [[clip_distance]] [2];
    float2 uv [[user(texturecoord), center_perspective]];
};
struct Pixel { float2 uv [[user(texturecoord)]]; };
struct Point { float3 at [[attribute(0)]]; };

vertex Corner place(Point point [[stage_in]], uint id [[vertex_id]], constant float4x4 &view [[buffer(1)]]) {
    Corner corner = {view * float4(point.at, 1.0), {0, 0}, float2(id)};
    return corner;
}

[[early_fragment_tests]] fragment half4 paint(Pixel pixel [[stage_in]], texture2d<half> image [[texture(0)]]) {
    constexpr sampler smooth(filter::linear);
    if (dfdx(pixel.uv.x) < 0.0) discard_fragment();
    return image.sample(smooth, pixel.uv);
}

struct Pair { int first, second; };
struct Plane { float2 xy; };
constant char *constant greeting = "hello";

int letter(constant char *text, int at) { return text[at]; }
int corner(constant int square[2][2]) { return square[1][1]; }
template <class To, class From> To cast(From value) { return static_cast<To>(value); }

kernel void quirks(device float *out, const device float4 *in, constant Pair &pair, constant int table[4],
                   constant uint &n, constant bool &yes) {
    out[0] = sizeof(1.0);
    out[1] = sizeof(1.0h);
    out[2] = sizeof(1e0bf);
    out[3] = 0x1.8p0;
    out[4] = 1u << n;
    out[5] = letter(greeting, 2) + letter("a" "b", 2);
    out[6] = corner(reinterpret_cast<constant int (*)[2]>(table));
    out[7] = (yes ? Pair{9, 0} : pair).first;
    out[8] = (yes ? in[1] : float4(0)).y;
    float4 v = 0;
    v.zw.x = 3;
    v.yx[0] = 4;
    out[9] = v.z + v.y;
    Plane plane = {float2(20, 0)};
    plane.xy.y = 1;
    out[10] = plane.xy.x + plane.xy[1];
    constant int primes[] = {2, 3, 5};
    out[11] = primes[n - 32];
    const half small[] = {1.5h, 2.5h};
    out[12] = cast<bfloat>(small[0]);
    out[13] = half((bfloat)small[1]);
    threadgroup int first[2] = {10, 20}, unset, *none = nullptr;
    out[14] = none == nullptr ? first[0] + first[1] : unset;
    threadgroup uint less = n - 25;
    out[15] = less;
}
