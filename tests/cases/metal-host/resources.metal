// The second file of the default library of correct-resources.mm.
#include <metal_stdlib>
using namespace metal;

kernel void number(texture2d<float, access::write> out, uint2 at [[thread_position_in_grid]])
{
    out.write(float4(at.x + 16 * at.y), at);
}

kernel void stack(texture2d_array<float> layers, texture3d<float, access::write> volume,
                  uint3 at [[thread_position_in_grid]])
{
    volume.write(layers.read(at.xy, layers.get_array_size() - 1 - at.z), at);
}

kernel void sixth(texture_buffer<float> line, device float *out) { *out = line.read(5u).r; }

kernel void probe(texture2d<float> image, sampler how, device float *x) { *x = image.sample(how, float2(*x, 0.5)).r; }

kernel void move(device float4 *point, constant float4x4 &by) { *point = by * *point; }
