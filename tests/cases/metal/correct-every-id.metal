// Correct. The last thread of a 25x3x2 grid, whose edge threadgroup is 9x1x2 of the 16x2x2 asked for, and
// the last of a whole one, report every id and size. Some come in a struct.
// RUN: gridsan launch %s --threads 25,3,2 --group-size 16,2,2 --arg vectors=9 --arg edge=11 --arg whole=11 --print vectors --print edge --print whole
// OUTPUT: vectors = [24, 2, 1, 8, 0, 1, 1, 1, 0, 25, 3, 2, 9, 1, 2, 16, 2, 2, 2, 2, 1, 0, 0, 0, 25, 3, 2]
// OUTPUT: edge = [17, 32, 32, 17, 0, 1, 2, 1, 4, 5, 16]
// OUTPUT: whole = [63, 32, 32, 31, 1, 2, 2, 3, 15, 16, 16]
#include <metal_stdlib>
using namespace metal;

struct Linear {
    uint index [[thread_index_in_threadgroup]];
    ushort width [[threads_per_simdgroup]];
    uint old_width [[thread_execution_width]];
    ushort lane [[thread_index_in_simdgroup]];
    uint simd [[simdgroup_index_in_threadgroup]];
    uint simds [[simdgroups_per_threadgroup]];
    uint asked_simds [[dispatch_simdgroups_per_threadgroup]];
    ushort corner [[thread_index_in_quadgroup]];
    uint quad [[quadgroup_index_in_threadgroup]];
    uint quads [[quadgroups_per_threadgroup]];
    uint asked_quads [[dispatch_quadgroups_per_threadgroup]];
};

void report(device uint *out, Linear l) {
    const uint all[] = {l.index,       l.width,  l.old_width, l.lane,  l.simd,       l.simds,
                        l.asked_simds, l.corner, l.quad,      l.quads, l.asked_quads};
    for (uint value : all) *out++ = value;
}

kernel void ids(device uint3 *vectors, device uint *edge, device uint *whole, Linear linear,
                uint3 at [[thread_position_in_grid]],
                ushort3 local [[thread_position_in_threadgroup]],
                const uint3 group [[threadgroup_position_in_grid]],
                uint3 grid [[threads_per_grid]],
                ushort3 size [[threads_per_threadgroup]],
                ushort3 asked [[dispatch_threads_per_threadgroup]],
                uint3 groups [[threadgroups_per_grid]],
                uint3 origin [[grid_origin]],
                uint3 extent [[grid_size]]) {
    if (all(at == uint3(15, 1, 1))) report(whole, linear);
    if (any(at != grid - 1)) return;
    report(edge, linear);
    const uint3 each[] = {at, uint3(local), group, grid, uint3(size), uint3(asked), groups, origin, extent};
    for (uint i = 0; i < 9; ++i) vectors[i] = each[i];
}
