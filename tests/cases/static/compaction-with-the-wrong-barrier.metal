// The second SIMD-group reads the first one's count, but only if it keeps an element.
// RUN(bug): gridsan check %s --group-size 64 -DBARRIER=simdgroup_barrier
// RUN(fixed): gridsan check %s --group-size 64 -DBARRIER=threadgroup_barrier --werror
#include <metal_stdlib>
using namespace metal;

kernel void pack(device const int *in, device int *out, uint i [[thread_position_in_grid]],
                 uint simdgroup [[simdgroup_index_in_threadgroup]], uint group [[threadgroup_position_in_grid]])
{
    threadgroup uint counts[2];
    uint keep = in[i] % 3 == 0, place = simd_prefix_exclusive_sum(keep), count = simd_sum(keep);
    if (simd_is_first()) counts[simdgroup] = count; // EXPECT(bug): data-race
    BARRIER(mem_flags::mem_threadgroup);
    if (keep) out[group * 64 + place + (simdgroup ? counts[0] : 0)] = in[i];
}
