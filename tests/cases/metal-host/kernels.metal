// The default library of the cases in this folder.
#include <metal_stdlib>
using namespace metal;

kernel void add(device const float *a, device const float *b, device float *sum,
                uint i [[thread_position_in_grid]])
{
    sum[i] = a[i] + b[i];
}

kernel void scale(device float *data [[buffer(0)]], constant float &factor [[buffer(1)]],
                  device float *unused [[buffer(5)]], uint i [[thread_position_in_grid]])
{
    data[i] *= factor;
}

constant int step_size [[function_constant(0)]];
constant bool has_bias [[function_constant(1)]];

kernel void count(device int *out [[buffer(0)]], device const int *bias [[buffer(1)]],
                  uint i [[thread_position_in_grid]])
{
    out[i] = step_size * int(i) + (has_bias ? bias[i] : 0);
}

kernel void reverse(device float *data [[buffer(0)]], threadgroup float *tile [[threadgroup(0)]],
                    uint i [[thread_position_in_threadgroup]], uint size [[threads_per_threadgroup]])
{
    tile[i] = data[i];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    data[i] = tile[size - 1 - i];
}

kernel void shift(texture2d<float> in [[texture(0)]], texture2d<float, access::write> out [[texture(1)]],
                  sampler wrap [[sampler(0)]], uint2 at [[thread_position_in_grid]])
{
    out.write(in.sample(wrap, (float2(at) + float2(1.5, 0.5)) / float2(in.get_width(), in.get_height())), at);
}

struct Table {
    device float *row;
};

kernel void through_table(constant Table &table [[buffer(0)]], uint i [[thread_position_in_grid]])
{
    table.row[i] = i;
}
