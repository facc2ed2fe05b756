// Arguments behind a reference, ids in vectors, and a function constant that decides a barrier.
// RUN(correct): gridsan check %s --kernel by_simdgroup --werror
// RUN(tail): gridsan check %s --kernel tail
// RUN(tail-intel): gridsan check %s --kernel tail --device mac-metal2
// RUN(constant): gridsan check %s --kernel specialised
// RUN(pinned): gridsan check %s --kernel specialised --constant careful=true --werror
#include <metal_stdlib>
using namespace metal;

struct Sizes { uint width; uint rows; };
constant bool careful [[function_constant(0)]];

kernel void by_simdgroup(device float *data, constant Sizes &sizes, uint3 place [[thread_position_in_threadgroup]],
                         ushort row [[simdgroup_index_in_threadgroup]], ushort rows [[simdgroups_per_threadgroup]])
{
    for (uint r = row; r < sizes.rows; r += rows) {
        if (simd_max(data[r * sizes.width + place.x]) > 0) continue;
        simdgroup_barrier(mem_flags::mem_device);
    }
    threadgroup_barrier(mem_flags::mem_device);
}

kernel void tail(device float *data, constant Sizes &sizes, uint2 id [[thread_position_in_grid]])
{
    if (id.x >= sizes.width) return;
    threadgroup_barrier(mem_flags::mem_device); // EXPECT-WARNING(tail): barrier-divergence // EXPECT(tail-intel): barrier-divergence
    data[id.x] = 0;
}

kernel void specialised(device float *data, uint me [[thread_index_in_threadgroup]])
{
    if (careful || me < 8)
        threadgroup_barrier(mem_flags::mem_device); // EXPECT(constant): barrier-divergence
    threadgroup_barrier(mem_flags::mem_device);
    data[me] = 0;
}
