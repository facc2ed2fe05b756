// Textures of each shape are read, written, sampled and gathered from, and what is missing is named.
// RUN(shapes): gridsan launch %s --kernel shapes --threads 1 --group-size 1 --arg line=4:iota --arg lines=2x3:iota --arg planes=2x2x3:iota --arg volume=2x2x2:iota --arg buffer=2 --print buffer
// RUN(samplers): gridsan launch %s --kernel samplers --threads 1 --group-size 1 --arg plane=4x2:iota --arg depth=2x2:iota
// RUN(mip): gridsan launch %s --kernel mip --threads 1 --group-size 1 --arg plane=2x2:zeros --arg out=1
// OUTPUT(shapes): buffer = [1, 2, 3, 4, 2, 4, 6, 8]
// STATUS(mip): 3
#include "expect.h"

kernel void shapes(texture1d<half> line, texture1d_array<int, access::read> lines, texture2d_array<float> planes,
                   texture3d<float> volume, texture_buffer<uint, access::read_write> buffer) {
    constexpr sampler blend(filter::linear);
    SAME(line.read(2u), half4(8, 9, 10, 11));
    SAME(line.sample(blend, 0.25f).r, 2);
    SAME(lines.read(1u, 2).g, 21);
    SAME(planes.read(ushort2(1, 0), 2).r, 36);
    SAME(planes.sample(blend, 0.5f, 7).r, 38);
    SAME(planes.gather(blend, 0.5f, 1), float4(24, 28, 20, 16));
    SAME(volume.read(uint3(0, 1, 1)).a, 27);
    SAME(volume.sample(blend, float3(0.5f)).r, 14);
    SAME(uint4(line.get_width(), lines.get_array_size(), planes.get_array_size(), volume.get_depth()),
         uint4(4, 3, 3, 2));
    assert(!is_null_texture(line) && is_null_texture(texture2d<float>()));

    buffer.write(uint4(1, 2, 3, 4), 0u);
    buffer.fence();
    buffer.write(2 * buffer.read(0u), 1u);
}

kernel void samplers(texture2d<float> plane, depth2d<float> depth) {
    constexpr sampler usual;
    constexpr sampler pixels(coord::pixel, address::clamp_to_zero, filter::linear);
    constexpr sampler wraps(s_address::repeat, t_address::mirrored_repeat);
    constexpr sampler white(address::clamp_to_border, border_color::opaque_white);
    constexpr sampler shrinks(min_filter::linear);
    SAME(plane.sample(usual, float2(2, -1)).r, 12);
    SAME(plane.sample(usual, float2(0.1f), int2(2, 1)).r, 24);
    SAME(plane.sample(pixels, float2(4, 0.5f)).r, 6);
    SAME(plane.sample(wraps, float2(1.3f, 1.1f)).r, 20);
    SAME(plane.sample(white, float2(-1)), 1);
    SAME(plane.sample(shrinks, float2(0.25f), level(0)).r, 4);
    SAME(plane.sample(shrinks, float2(0.25f), level(1)).r, 2);
    SAME(plane.gather(usual, float2(0.5f), int2(1, 0), component::y), float4(25, 29, 13, 9));

    const float4 depths = depth.gather(usual, 0.5f);
    SAME(depth.read(uint2(1, 1)), depths.y);
    constexpr sampler shadow(filter::linear, compare_func::less_equal);
    SAME(depth.gather_compare(shadow, 0.5f, depths.x), float4(1, 1, 0, 0));
    SAME(depth.sample_compare(shadow, float2(0.5f, 0.375f), depths.x), 0.25f);
}

kernel void mip(texture2d<float> plane, device float4 *out) { *out = plane.read(uint2(0), 1); }

fragment half4 sky(float4 at [[position]], texturecube<half> cube, depth2d_ms<float> depths) {
    if (depths.read(uint2(at.xy), 0) < fwidth(at.z)) discard_fragment();
    return cube.sample(sampler(mip_filter::linear), at.xyz, bias(1));
}
